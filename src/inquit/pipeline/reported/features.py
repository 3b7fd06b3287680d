"""What the model of reported discourse knows of each clause: of itself, its reporting word, and the text around it."""

import polars as pl

from inquit.english import reporting
from inquit.english.grammar import COORDINATORS, SUBORDINATORS
from inquit.pipeline.reported.narration import FINITE, KINDS, dep, row, upos, word, xpos

# These say where a clause is, and how it joins the others.
# All the other columns of `clause_features` are features.
PLACE = (
    *("clause", "start", "end", "first_row", "passage", "sentence", "paragraph", "limb"),
    *("cue", "in_tag", "tag_verb", "thinking_tag"),
)
OUTWARD_SENSES = ("verb.motion", "verb.contact", "verb.body", "verb.consumption")
INWARD_SENSES = ("verb.cognition", "verb.emotion", "noun.cognition", "noun.feeling")
# What is counted in each clause, and again in each sentence.
COUNTED = {
    **{name: word.is_in(words) for name, words in reporting.VOICE.items()},
    "event": pl.col("event"),
    "outward": pl.col("sense").is_in(OUTWARD_SENSES),
    "inward": pl.col("sense").is_in(INWARD_SENSES),
    "talk": pl.col("sense").is_in(["verb.communication", "noun.communication"]),
    "things": pl.col("sense").is_in(["noun.artifact", "noun.body", "noun.object", "noun.location"]),
    "finite": xpos.is_in(FINITE),
    "past": (xpos == "VBD") & (upos == "VERB"),
    "present": xpos.is_in(["VBZ", "VBP"]),
    "participle": xpos == "VBG",
    "subject": dep.is_in(["nsubj", "nsubj:pass", "expl"]),
    "name": upos == "PROPN",
    "question": word.str.contains("?", literal=True),
    "exclamation": word.str.contains("!", literal=True),
    "reporting": pl.col("kind").is_not_null(),
    "italic": pl.col("italic"),
    "stray_i": word.is_in(reporting.VOICE["first_person"]) & pl.col("character").is_null(),  # no narrator says it
}
FROM_LIMB = ("wording", "event", "would", "must", "past", "question", "exclamation", "length", "in_tag")
FROM_NEIGHBOURS = ("wording", "outcries", "modals", "events", "minds", "tagged", "beside_speech")


def clause_features(words: pl.DataFrame) -> pl.DataFrame:
    """A row for each clause of words that have their `wording`, with the columns of `PLACE` and the features."""
    clauses = _with_cues(_clauses(words), words)
    sentences = _with_neighbours(_sentences(clauses))
    clauses = _with_place_in_sentence(clauses).join(sentences, on="sentence", how="left", maintain_order="left")
    return clauses.drop("beside_speech", "opening")


def _clauses(words: pl.DataFrame) -> pl.DataFrame:
    marked = words.with_columns(
        **{name: test.fill_null(False).cast(pl.Int32) for name, test in COUNTED.items()},
        is_complement=dep == "ccomp",
        after_strong_mark=word.shift().str.contains(reporting.STRONG_MARKS),
        after_mark=upos.shift() == "PUNCT",
        coordinated=word.is_in(COORDINATORS),
        subordinated=word.is_in(SUBORDINATORS),
        relative=xpos.is_in(["WDT", "WP"]),
        begins_that=word == "that",
        begins_and_that=word.is_in(COORDINATORS) & (word.shift(-1) == "that"),
        thinking_tag=pl.col("in_tag") & pl.col("kind").eq_missing(KINDS.index("thinking")) & ~COUNTED["present"],
        begins_relative=word.is_in(reporting.RELATIVE_WORDS),
        begins_what=word == "what",
        begins_verb=upos == "VERB",
        begins_because=word.is_in(["for", "because"]),
    )
    beginning = ("after_strong_mark", "after_mark", "coordinated", "subordinated", "relative")
    return marked.group_by("clause", maintain_order=True).agg(
        pl.col("start", "passage", "sentence", "paragraph", "opening", "cue", "beside_speech").first(),
        pl.col("in_tag", "tag_verb").first(),
        pl.col("thinking_tag").any(),
        pl.col(*beginning, "^begins_.*$").first(),
        pl.col("wording", "is_complement", *COUNTED).sum(),
        end=pl.col("end").last(),
        first_row=row.first(),
        length=pl.len().cast(pl.Int32),
    )


def _with_cues(clauses: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """The last report that was opened in the clause's passage, and what has come since."""
    personal_heads = words.filter(dep.is_in(["nsubj", "nmod:poss"]), pl.col("mention").is_not_null())["head"]
    cues = words.with_columns(
        cue_denied=word.shift().is_in(reporting.VOICE["denial"]),
        cue_passive=(xpos == "VBN") & (upos.shift() == "AUX"),
        cue_has_person=row.is_in(personal_heads.implode()),
        cue_after_degree=pl.any_horizontal(word.shift(step).is_in(["so", "such", "too"]) for step in range(-3, 4)),
    ).filter(pl.col("kind").is_not_null())
    cues = cues.select(
        *("cue_denied", "cue_passive", "cue_has_person", "cue_after_degree"),
        cue_is_infinitive=xpos == "VB",
        cue=row,
        cue_kind="kind",
        cue_is_verb=upos == "VERB",
        cue_is_present=xpos.is_in(["VBZ", "VBP"]),
    )
    opens = pl.col("opening").is_not_null()
    clauses = clauses.with_columns(report=(opens | pl.col("passage").is_first_distinct()).cum_sum())
    clauses = clauses.with_columns(
        cue=pl.when(opens).then("cue").first().over("report"),
        opened_by=pl.col("opening").first().over("report"),
        opened_row=pl.col("first_row").first().over("report"),
    )
    since = {
        "clauses_since": pl.int_range(pl.len()),
        "strong_marks_since": pl.col("after_strong_mark").cum_sum(),
        "finite_since": pl.col("finite").cum_sum() - pl.col("finite"),
        "events_since": pl.col("event").cum_sum(),
        "coordinated_since": pl.col("coordinated").cum_sum(),
        "report_finite": pl.col("finite").sum(),
        "report_modals": (pl.col("would") + pl.col("should") + pl.col("could") + pl.col("must")).sum(),
        "report_length": pl.col("length").sum(),
        "opening_complement": pl.col("is_complement").first(),
        "opening_relative": pl.col("begins_relative").first(),
        "opening_what": pl.col("begins_what").first(),
        "opening_after_mark": pl.col("after_mark").first(),
        "opening_finite": pl.col("finite").first(),
    }
    governed = clauses.drop_nulls("cue").select(
        "clause",
        **{name: value.over("report") for name, value in since.items()},
        cue_distance=pl.col("opened_row") - pl.col("cue"),
    )
    clauses = clauses.join(governed, on="clause", how="left", maintain_order="left")
    clauses = clauses.join(cues, on="cue", how="left", maintain_order="left").drop("report", "opened_row")
    return clauses.with_columns(**{f"cue_{kind}": pl.col("cue_kind") == number for number, kind in enumerate(KINDS)})


def _with_place_in_sentence(clauses: pl.DataFrame) -> pl.DataFrame:
    opens = pl.col("opening").is_not_null()
    same_sentence = pl.col("sentence").shift(-1) == pl.col("sentence")
    # A limb of a sentence runs from one semicolon or dash to the next.
    limb = (pl.col("after_strong_mark") | pl.col("sentence").is_first_distinct()).fill_null(True).cum_sum()
    clauses = clauses.with_columns(limb=limb)
    limbs = clauses.group_by("limb").agg(pl.col(FROM_LIMB).sum().name.prefix("limb_"))
    return clauses.join(limbs, on="limb", maintain_order="left").with_columns(
        clauses_before=pl.int_range(pl.len()).over("sentence"),
        openings_before=opens.cum_sum().over("sentence"),
        openings_after=opens.cum_sum(reverse=True).over("sentence") - opens,
        leads_to_opening=opens.shift(-1) & same_sentence,
        before_tag=pl.col("in_tag").shift(-1) & same_sentence,
    )


def _sentences(clauses: pl.DataFrame) -> pl.DataFrame:
    """A row for each sentence that has narration."""
    sentences = clauses.group_by("sentence", maintain_order=True).agg(
        pl.col("paragraph", "beside_speech").first(),
        pl.col("wording", "length", *COUNTED).sum(),
        tagged=pl.col("in_tag").any(),
    )
    is_narration = ~pl.col("beside_speech")
    return sentences.with_columns(
        wording=pl.when(is_narration).then(pl.col("wording") / pl.col("length").sqrt()),
        outcries=is_narration & (pl.col("question") + pl.col("exclamation") > 0),
        modals=pl.col("would") + pl.col("should") + pl.col("must") > 0,
        events=pl.col("event") / pl.col("length"),
        minds=pl.col("inward") / pl.col("length"),
        tagged=is_narration & pl.col("tagged"),
        italic=pl.col("italic") / pl.col("length"),
    )


def _with_neighbours(sentences: pl.DataFrame) -> pl.DataFrame:
    """Thought comes in runs, so a sentence is judged with the next ones, its paragraph and its page."""
    shared = pl.col(FROM_NEIGHBOURS).cast(pl.Float32)
    paragraph = pl.col("paragraph")
    own = sentences.drop("sentence", "paragraph").select(pl.all().name.prefix("sentence_"))
    around = sentences.select(
        "sentence",
        pl.when(paragraph.shift(1) == paragraph).then(shared.shift(1)).name.prefix("previous_"),
        pl.when(paragraph.shift(-1) == paragraph).then(shared.shift(-1)).name.prefix("next_"),
        shared.mean().over("paragraph").name.prefix("paragraph_"),
        shared.rolling_mean(5, min_samples=1, center=True).name.prefix("near_"),
        shared.rolling_mean(21, min_samples=1, center=True).name.prefix("page_"),
        sentences_before=pl.int_range(pl.len()).over("paragraph"),
        sentences_after=pl.int_range(pl.len(), 0, -1).over("paragraph"),
        tags_before=pl.col("tagged").cum_sum().over("paragraph"),
        page_first_person=(pl.col("first_person") > 0).cast(pl.Float32).rolling_mean(81, min_samples=1, center=True),
        page_present=(pl.col("present") > 0).cast(pl.Float32).rolling_mean(21, min_samples=1, center=True),
    )
    return around.hstack(own)
