Feature: The Observatory: what the explorer found
  Each scenario fails until the game is mended, or its finding is accepted.

  Background:
    Given the game "../../../testdata/aws/observatory-flawed.aws"
    And winning means "message:100"

  @dead-end @dead-end-18ac6b2d
  Scenario: Mend: dead end after "southwest": the player can neither leave Lookout nor end the game; this rule answers "northeast"
    # Found at observatory-flawed.aws:38
    When I type:
      """
      north
      west
      southwest
      """
    Then the game can still be won, unless it has ended

  @unwinnable-state @unwinnable-state-baac070a
  Scenario: Mend: unwinnable after "drink coffee": "a pot of coffee" is gone, and the game cannot be won that way
    # Found at observatory-flawed.aws:49
    When I type:
      """
      north
      west
      examine sundial
      take key
      east
      unlock door
      north
      east
      drink coffee
      """
    Then the game can still be won, unless it has ended

  @unreachable-room @unreachable-room-8527a891
  Scenario: Mend: room 14 ("Bedroom") can never be reached; add a way in, or remove it
    # Found at observatory-flawed.aws:770
    Then the finding "unreachable-room-8527a891" is gone

  @dead-rule @dead-rule-9c610363
  Scenario: Mend: this rule can never fire: IF VERB "examine/x/read" AND NOUN "bed/pillow" THEN MESS "Later. Not tonight." WAIT ENDIF
    # Found at observatory-flawed.aws:208
    Then the finding "dead-rule-9c610363" is gone

  @dead-rule @dead-rule-f7e3edc2
  Scenario: Mend: this rule can never fire: IF VERB "examine/x/read" AND NOUN "diary" THEN MESS ""Have sent for my old pupil. Slow, but t..." WAIT ENDIF
    # Found at observatory-flawed.aws:210
    Then the finding "dead-rule-f7e3edc2" is gone

  @unreachable-message @unreachable-message-a21855da
  Scenario: Mend: message 68 can never be printed: "Later. Not tonight."
    # Found at observatory-flawed.aws:920
    Then the finding "unreachable-message-a21855da" is gone

  @unreachable-message @unreachable-message-c75cb66a
  Scenario: Mend: message 69 can never be printed: ""Have sent for my old pupil. Slow, but the only one who neve..."
    # Found at observatory-flawed.aws:922
    Then the finding "unreachable-message-c75cb66a" is gone
