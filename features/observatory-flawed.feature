# `awstest explore testdata/aws/observatory-flawed.aws` finds these traps without being told.
Feature: The Observatory, with three flaws planted in it
  A walkthrough that passes says little about what else a player might do.

  Background:
    Given the game "../testdata/aws/observatory-flawed.aws"
    And winning means "message:100"

  @walkthrough
  Scenario: The solution still wins
    When I follow the walkthrough "../testdata/aws/solution.txt"
    Then I have won

  # To fix it, take TO 4 0 out of line 49.
  @explore
  Scenario: Drinking the coffee leaves nothing to wake the professor with
    When I follow the walkthrough "../testdata/aws/solution.txt" up to "waking the professor"
    And I type "east"
    Then the game can still be won
    When I type "drink coffee"
    Then the game is still running
    But the game can no longer be won

  # To fix it, change GOTO 9 to GOTO 3 on line 38.
  @explore
  Scenario: The lookout is a dead end
    When I type "north then west then southwest"
    And I type "northeast"
    Then I am in "Lookout"
    And the game can no longer be won

  # To fix it, change the 0 on line 720, the landing's east exit, to 14.
  Scenario: No exit leads to the bedroom
    Given I start in room 10
    Then I see "a bedroom east"
    When I type "east"
    Then I am in "Landing"
