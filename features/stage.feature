Feature: The Last Ferry, a STAGE game

  Background:
    Given the game "../testdata/stage/ferry.stage"
    And winning means "text:You are home."

  Scenario: The walkthrough wins
    When I follow the walkthrough "../testdata/stage/solution.txt"
    Then I have won

  Scenario: Two apples pay the fare
    When I follow the walkthrough "../testdata/stage/solution.txt" up to "the chain"
    Then I am in "Forge"
    And the player's stat "pennies" is 4
    And the player's stat "apples" is 0
    And the player's stat "pennies" is more than 3

  Scenario: The crank can be carried
    Then "iron crank" is in "Forge"
    When I type "go west"
    Then "iron crank" is here
    When I type "take crank"
    Then I carry "iron crank"

  Scenario: The ferryman says what he wants
    Given I start in "Slipway"
    When I type "board ferry"
    Then I see "a taut chain, a light and fourpence"
    And the game is still running

  Scenario: Swimming is fatal
    When I type:
      | command  | I see            |
      | go south | The chain sags   |
      | swim     | never seen again |
    Then I have lost

  Scenario: Nobody gets stuck
    Then the game has no unwinnable states
    And every room is reachable

  Scenario: The fare and the crank must be earned
    Then the game cannot be won without entering "Forge"
    And the game cannot be won without carrying "iron crank"
    And the player's stat "pennies" can never exceed 4
    And "never seen again" can be seen
