# Check these scenarios with `awstest run`. `awstest steps` lists all that they can say.
Feature: The Observatory

  Background:
    Given the game "../observatory.aws"
    And winning means "message:100"

  Scenario: The walkthrough wins
    When I follow the walkthrough "solution.txt"
    Then I have won

  Scenario: The key is hidden on the sundial
    When I type:
      | command         | I see       |
      | north           | Courtyard   |
      | west            | Garden      |
      | examine sundial | an iron key |
      | take key        | Taken.      |
    Then I carry "iron key"
    And I am in "Garden"

  Scenario: The balcony is too cold without the coat
    Given I start in room 13
    When I wait 3 turns
    Then I have lost
