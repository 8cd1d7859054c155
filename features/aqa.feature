Feature: The Last Ferry, an AQA game
  The ferryman has the key to the boathouse, and will part with it only at dice.

  Background:
    Given the game "../testdata/aqa/ferry.gme"
    And winning means "text:You have won the game"

  Scenario: The solution wins
    Given the draws 6, 2
    When I follow the walkthrough "../testdata/aqa/solution.txt"
    Then I have won

  Scenario: The boathouse needs its key
    When I type "open tarred door"
    Then I see "it is locked"
    And "tarred door" has status "locked"

  Scenario: The key unlocks the door, and then it opens
    Given I start with "iron key"
    When I type "use iron key"
    Then "tarred door" has status "close"
    When I type:
      | command          | I see              |
      | open tarred door | You have opened it |
      | go east          | The ferry rocks    |
    Then I am in "Boathouse"
    And "tarred door" has status "open"

  Scenario: Finding the oar wins, wherever it is
    Given "oar" starts in room 4
    And I start in room 4
    When I type "get oar"
    Then the command is understood
    And I have won

  Scenario: The crooked die is in the crate
    Given I start in room 4
    When I type "examine crate"
    Then I see "It contains: crooked die"
    When I type "get crooked die"
    Then I carry "crooked die"

  Scenario: Losing at dice costs an item
    # The player rolls 1, the ferryman rolls 4, and he takes the first thing carried.
    Given the draws 1, 4, 0
    When I follow the walkthrough "../testdata/aqa/solution.txt" up to "the wager"
    And I type:
      | command           | I see                       |
      | playdice ferryman | Enter minimum               |
      | 1                 | Enter maximum               |
      | 1                 | They have taken your ticket |
    Then I do not carry "ticket"
    And the game can still be won

  Scenario: Taking the ferryman's die strands the player
    Given the draws 6, 2
    When I follow the walkthrough "../testdata/aqa/solution.txt" up to "the wager"
    And I type:
      """
      playdice ferryman
      6
      6
      bone die
      """
    Then I carry "bone die"
    And the game can no longer be won

  Scenario: The way to the oar is through the boathouse
    Then the game cannot be won without entering "Boathouse"
    And the game cannot be won without carrying "iron key"
    And the game cannot be won without seeing "The ferry rocks"
    And "They have taken your ticket" can be seen
