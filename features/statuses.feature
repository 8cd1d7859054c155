Feature: The Last Ferry, a status-based story

  Background:
    Given the game "../testdata/statuses/ferry"
    And winning means "message:home"

  Scenario: The walkthrough gets the player home
    When I follow the walkthrough "../testdata/statuses/solution.txt"
    Then I am in "far bank"
    And I see "soup on the stove"
    And I have won

  Scenario: The key under the stone opens the hut
    # The key is there from the start, but hidden.
    Then "key" is not here
    And "key" is in "towpath"
    When I type:
      | command                  | I see                     |
      | lift the stone           | There is a key underneath |
      | pick up key              | You take the key          |
      | unlock door with the key | The door swings in        |
    Then "door" has status "open"
    And I carry "key"

  Scenario: The lantern can only be waved from the jetty
    When I follow the walkthrough "../testdata/statuses/solution.txt" up to "the jetty"
    And I type "wave lantern"
    Then I see "You would only be seen from the water's edge."
    And "ferryman" has status "initial"

  Scenario: A saved game undoes a mistake
    When I type:
      """
      save
      drop coin
      load
      """
    Then I carry "coin"

  Scenario: The ladder is fatal
    When I type "east"
    And I type "down"
    Then I have lost

  Scenario: The player cannot get stuck
    Then the game has no unwinnable states

  Scenario: The ferry comes only for the lantern
    Then the game cannot be won without carrying "lantern"
    And the game cannot be won without seeing "The door swings in"
    And the game cannot be won without entering "jetty"
    And "There is a key underneath" can be seen
