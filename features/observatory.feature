# Copy this file to start a suite for your own game. Paths are relative to it.
# `awstest steps` lists every step.
Feature: The Observatory
  One night, one comet and one photographic plate.

  Background:
    Given the game "../testdata/aws/observatory.aws"
    And winning means "message:100"

  @walkthrough
  Scenario: The solution wins with every point
    When I follow the walkthrough "../testdata/aws/solution.txt"
    Then I have won
    And the game has ended
    And counter 123 is 100

  # After changing the game's text, `awstest run --update` rewrites the transcript.
  @walkthrough
  Scenario: The way in reads as it did
    When I follow the walkthrough "../testdata/aws/solution.txt" up to "waking the professor"
    Then I am in "Hall"
    And the transcript matches "observatory-opening.txt"

  Scenario: The key under the sundial opens the door
    When I type:
      | command         | I see                   |
      | north           | a note pinned to it     |
      | north           | The door is locked.     |
      | unlock door     | You need the key.       |
      | west            | Garden                  |
      | examine sundial | an iron key slides      |
      | take key        | Taken.                  |
      | east            | Courtyard               |
      | unlock door     | The door swings open.   |
    Then I do not carry "iron key"

  Scenario: The sundial gives up its key, for ten points
    Given I start in "Garden"
    And "dynamo torch" starts in "Garden"
    Then "iron key" is nowhere
    And "dynamo torch" is here
    And I carry nothing
    When I type "examine sundial"
    Then the command is understood
    And "iron key" is in "Garden"
    And counter 123 is more than 0
    # awstest.yaml can name a counter. With `names: {score: counter 123}`, this could be "score" is 10.
    And "counter 123" is 10

  Scenario: The cellar is dark without the torch
    Given I start in room 7
    When I type "down"
    Then I see "It is pitch dark."
    And I do not see "barrels"

  Scenario: A dropped torch can be found by touch
    Given I start in room 7
    And I start with "dynamo torch"
    When I type:
      """
      down
      drop torch
      look
      take torch
      """
    Then I see "Your torch picks out barrels"
    And I carry "dynamo torch"

  @ottavia
  Scenario: Only coffee wakes the professor
    Given I start in room 6
    And I start with "pot of coffee"
    When I type "talk to ottavia"
    Then I see "She is sound asleep"
    When I type "give coffee to ottavia"
    Then I see "You are late."
    And marker 3 is set

  @ottavia
  Scenario Outline: The professor answers about the <topic>
    Given I start in room 6
    And marker 3 starts set
    When I type "ask ottavia about the <topic>"
    Then I see "<answer>"

    Examples:
      | topic   | answer                      |
      | comet   | I shall do the laughing     |
      | shutter | The winch is on the balcony |
      | weather | Must I write it down?       |

  @cold
  Scenario: The balcony kills, after a warning
    Given I start in room 12
    When I type "east"
    And I wait 2 turns
    Then I see "Get inside, now."
    And the game is still running
    When I wait 1 turn
    Then I see "white with frost"
    And I have lost

  @cold
  Scenario: The coat keeps the cold out
    Given I start in room 12
    And I start with "sheepskin coat"
    When I type "wear coat then east"
    And I wait 10 turns
    Then I wear "sheepskin coat"
    And the game is still running

  # These steps try everything that a player could do. To leave them out: --tags "~@explore"
  @explore
  Scenario: Nobody can get stuck
    Then the game has no unwinnable states
    And every room is reachable

  @explore @cold
  Scenario: The last warning comes in time
    When I follow the walkthrough "../testdata/aws/solution.txt" up to "the shutter"
    And I type "up then up then east"
    And I wait 2 turns
    Then I see "Get inside, now."
    And the game can still be won

  @explore
  Scenario: No puzzle can be skipped
    Then the game cannot be won without entering "Cellar"
    And the game cannot be won without carrying "iron key"
    And the game cannot be won without seeing message 28

  @explore
  Scenario: No points can be earned twice
    Then counter 123 can never exceed 100

  @explore @cold
  Scenario: The cold can kill
    Then "white with frost" can be seen
