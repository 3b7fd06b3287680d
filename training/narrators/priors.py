"""Where the fit starts, and what it is drawn back to.

The labelled books have few or no examples of some evidence, such as a chapter headed "Ruth's POV". Its weight then
stays near the value here.
"""

PRIORS = {
    # Uses of a name, by the log of their count.
    "my_name_is": 5.0,
    "i_am": 2.0,
    "called_and_i_reply": 2.5,
    "called_after_i_speak": 2.5,
    "called_near_my_turn": 1.0,
    "called": 0.3,
    "acts": -3.0,
    "acts_often": -1.0,
    "narrated": -1.5,
    "addressed_in_narration": -2.0,
    "called_by_me": -3.0,
    "spoken_of_by_me": -1.0,
    "spoken_of": 0.0,
    # That nobody says "I".
    "nobody_length": 0.0,
    "nobody_i": -1.5,
    "nobody_i_acts": -1.0,
    "nobody_we": -0.3,
    "nobody_i_speaks": -2.0,
    # Headings, signatures and salutations.
    "named_length": -0.1,
    "called_throughout": 0.1,
    "narrated_throughout": -0.1,
    "heading_names": 8.0,
    "heading_is_name": 4.0,
    "division_names": 2.0,
    "taken_from": 3.0,
    "signs": 7.0,
    "is_addressee": -4.0,
    # A change of teller.
    "change": -10.0,
    "opens_story": 6.0,
    "opens_division": 2.0,
    "opens_section": 3.0,
    "names_a_paper": 3.0,
    "greets": 3.0,
    "after_signature": 3.0,
    "handed_over": 5.0,
    "taken_back": 5.0,
    "near_story_word": 1.5,
    "change_to_nobody": 0.0,
    "change_to_named": -1.0,
    "answers_in_book": 0.7,
    "narrated_in_book": -0.5,
    "unnamed_beside_named": -0.7,
    "called_in_book": 0.5,
    "headed_by": 4.0,
    "handed_to": 3.0,
    # The teller of a tale.
    "tale_named": -2.0,
    "tale_linker": 1.2,
    "tale_tag_names": 4.0,
    "tale_tag_says_i": 4.0,
    "tale_of_outer_narrator": 0.0,
    "tale_acts_before": 1.5,
    "tale_acts_after": 1.0,
    "tale_goes_on": -4.0,
}
