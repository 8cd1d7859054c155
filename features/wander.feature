Feature: The Flooded Mill, a Wander world

  Background:
    Given the game "../testdata/wander/mill.wrld"
    And winning means "text:The mill is saved!"

  Scenario: The walkthrough wins
    When I follow the walkthrough "../testdata/wander/solution.txt"
    Then I have won

  Scenario: Only the right number opens the chest
    Given I start in "Loft"
    When I type "dial 26"
    Then location 3 is in state 0
    When I type "dial 27"
    Then location 3 is in state 1
    And "waders" is here

  Scenario: The cellar needs a light
    Given I start in "Grinding floor"
    When I type "take all; down"
    Then I am in "Somewhere dark"
    When I type "up; light lamp; down"
    Then variable 1 is 1
    And "iron crank" is here

  Scenario: A saved game brings back the lantern
    When I type:
      | command      | I see            |
      | north        | a storm lantern  |
      | take lantern | Done             |
      | save         | mill.save        |
      | drop lantern | dropped          |
      | restore      | You are carrying |
    Then I carry "storm lantern"

  Scenario: The race is fatal without waders
    When I type "east"
    Then I have lost

  Scenario: Nobody gets stuck
    Then the game has no unwinnable states
    And every room is reachable

  Scenario: The waders cannot be skipped
    Then the game cannot be won without entering "Loft"
    And the game cannot be won without carrying "waders"
    And "a storm lantern" can be seen
    And variable 1 can never exceed 1
