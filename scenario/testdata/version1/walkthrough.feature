Feature: The Observatory: the way to win

  Background:
    Given the game "../../../testdata/aws/observatory-flawed.aws"
    And winning means "message:100"

  Scenario: The walkthrough wins
    When I type "north"
    And I type "east"
    Then I am in "Workshop"
    When I type "take torch"
    Then I carry "a dynamo torch"
    When I type "west"
    And I type "west"
    Then I am in "Garden"
    When I type "examine sundial"
    And I type "take key"
    Then I carry "an iron key"
    When I type "east"
    Then I am in "Courtyard"
    When I type "unlock door"
    And I type "north"
    Then I am in "Hall"
    When I type "take coat"
    Then I carry "a sheepskin coat"
    When I type "wear coat"
    Then I wear "a sheepskin coat"
    When I type "east"
    Then I am in "Kitchen"
    When I type "take coffee"
    Then I carry "a pot of coffee"
    When I type "west"
    And I type "west"
    Then I am in "Library"
    When I type:
      """
      give coffee
      east
      east
      down
      """
    Then I am in "Cellar"
    When I type "examine shelves"
    And I type "take plate"
    Then I carry "a photographic plate"
    When I type:
      """
      up
      west
      up
      up
      """
    Then I am in "Dome"
    When I type "put plate"
    And I type "east"
    Then I am in "Balcony"
    When I type "turn winch"
    And I type "west"
    Then I am in "Dome"
    When I type "pull cord"
    And I type "take plate"
    Then I carry "a photographic plate"
    When I type "down"
    And I type "west"
    Then I am in "Darkroom"
    When I type "develop"
    Then I see "You rock the tray."
    And I have won
