"""The columns of every stored table.

Offsets are half-open code points into the book's text, and rows are sorted by `start`. A character
is referred to by name, which is unique within a book; null means unknown.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import polars as pl

Schema = dict[str, Any]

SPAN: Schema = {"start": pl.Int32, "end": pl.Int32}
NAMES = pl.List(pl.String)
PERSON = pl.Struct({"name": pl.String, "named_at": pl.Int32, "narrates_at": pl.Int32})
COMPONENTS = ("N", "C", "I", "A", "DC", "DN")
EVIDENCE_KEY = ["character", "component", "start", "end"]
TRAIT_ROLES = ("agent", "patient", "attribute", "possession", "body")
TRAIT: Schema = {"role": pl.String, "word": pl.String, "negated": pl.Boolean}
GENDERS = ("female", "male", "unknown")
CHARACTER_KINDS = ("person", "group", "animal")
MEDIA = ("speech", "letter", "message", "thought")
IS_THOUGHT = pl.col("medium").eq_missing("thought")  # of a row of `quotations`
MODES, FORMS = ("speech", "thought"), ("indirect", "free")  # of what is reported
QUOTATION_TYPES = ("explicit", "pronominal", "implicit")
PLACE_KINDS = ("dwelling", "room", "building", "street", "town", "region", "outdoors", "vehicle")
PLACE_RELATIONS = ("in", "near", "to", "from", "through")
PERSISTENCE = 0.8  # the score above which a row of `scene_cuts` begins a scene, unless the user asks for another
UNATTRIBUTED = "unattributed"  # the `source` of an imported quotation whose speaker the model is yet to find
ENCODING_WIDTH = 384
USED = "used_"  # before the name of `stories` or of a cast table: its corrected form, which the later stages were given

SCHEMAS: dict[str, Schema] = {
    # Whatever is not body (headings, licence text, contents...), labelled by `kind`. A `separator` breaks a chapter
    # into sections; where the break is a rule or a blank gap, it spans the white space before the next paragraph.
    "structure": SPAN | {"kind": pl.String},
    # What is printed in italics, without any underscores or asterisks that show it.
    "italics": SPAN,
    # The body. Every later span lies inside these.
    "paragraphs": SPAN,
    # `chapter` counts from 1; a chapter starts at its heading. `division` names its volume or book.
    "chapters": {"chapter": pl.Int32, "kind": pl.String, "title": pl.String, "division": pl.String} | SPAN,
    # The separate stories of a collection, each a run of chapters. `story` counts from 1. A novel has one row.
    "stories": {"story": pl.Int32, "title": pl.String} | SPAN,
    "sentences": SPAN,
    # Stretches set off as speech or writing, each within one paragraph, marks excluded. The outer
    # offsets take in the marks. Stretches that share a `turn` are the parts of one quotation.
    # `depth` is 1 inside another stretch. `medium` is one of MEDIA, or term (a quoted word).
    "quoted": SPAN
    | {
        "outer_start": pl.Int32,
        "outer_end": pl.Int32,
        "turn": pl.Int32,
        "depth": pl.Int8,
        "medium": pl.String,
    },
    # The parts of the tales that are told inside quotation marks. They are narration, and so are not in `quoted`.
    # The turns of one `tale` follow each other with only short interruptions. `written` is for a letter or a paper.
    "tales": SPAN | dict.fromkeys(("outer_start", "outer_end", "turn", "tale"), pl.Int32) | {"written": pl.Boolean},
    # A word or a mark. `head` is the row of its syntactic head, its own for a root. `entity` and
    # `sense` are BIO labels, such as B-PER-PROP and B-verb.motion.
    "tokens": SPAN
    | dict.fromkeys(("upos", "xpos", "dep", "entity", "sense"), pl.String)
    | {"head": pl.Int32, "event": pl.Boolean},
    # For each sentence, the mean of the encoder's states over its word pieces: `vector * scale`.
    "encodings": SPAN | {"pieces": pl.Int32, "scale": pl.Float32, "vector": pl.Array(pl.Int8, ENCODING_WIDTH)},
    # People whom the user lists, with `--cast` or by correcting an earlier run.
    "given_cast": {"name": pl.String, "aliases": NAMES, "gender": pl.String, "kind": pl.String},
    # Whether the user says that the book is a collection, with `--stories` or `--no-stories`.
    "given_stories": {"collection": pl.Boolean},
    # Mentions that came with the file. They take the place of the model's, where the two overlap.
    "given_mentions": SPAN | {"character": pl.String},
    # The cast, most mentioned first. `named` is false for "the stranger" and an unnamed narrator.
    "characters": {
        "name": pl.String,
        "aliases": NAMES,
        "gender": pl.String,
        "kind": pl.String,
        "named": pl.Boolean,
    },
    # Names, and descriptions that serve as names, as the cast stage assigns them. `alias` is the
    # text with its spacing and case made regular. `kind` is name or description.
    "names": SPAN | {"kind": pl.String, "alias": pl.String, "character": pl.String},
    # What the cast's models were unsure of. `start` and `other` are the starts of rows of `names`. With this `chance`,
    # their two characters are one (`kind` merge); the `aliases` at `start` are not the other's (split); or the
    # character who has those `aliases` is nobody (person).
    "cast_doubts": {"start": pl.Int32, "other": pl.Int32, "kind": pl.String, "aliases": NAMES, "chance": pl.Float32},
    # Stretches whose narration says "I", and who that is. They do not overlap: each has its innermost teller. `level`
    # counts the frames around it, and `addressee` is whom a letter or a tale is to.
    # Books of format 1 may lack the last three.
    "narrators": SPAN | {"character": pl.String, "level": pl.Int8, "confidence": pl.Float32, "addressee": pl.String},
    # The rows of `names`, and the pronouns and person nouns (`kind` pronoun or noun). Mentions do not
    # overlap, so `start` identifies one. With a `role` (speaker, addressee or narrator), `character` is
    # filled last, from the innermost quotation or the narrator's stretch around the mention.
    "mentions": SPAN
    | {
        "kind": pl.String,
        "alias": pl.String,
        "character": pl.String,
        "role": pl.String,
        "confidence": pl.Float32,
    },
    # One turn of speech, letter or thought. `parts` holds [start, end] pairs, marks excluded. `alternatives`
    # ranks the possible speakers, the chosen one included. `source` is model, gold, llm or person.
    # `mentions` is null unless somebody has set it; it then overrides the mentions inside the parts.
    "quotations": {"id": pl.Int32}
    | SPAN
    | {
        "parts": pl.List(pl.List(pl.Int32)),
        "depth": pl.Int8,
        "medium": pl.String,
        "speaker": pl.String,
        "addressees": NAMES,
        "mentions": NAMES,
        "type": pl.String,
        "cue_start": pl.Int32,
        "cue_end": pl.Int32,
        "confidence": pl.Float32,
        "alternatives": pl.List(pl.Struct({"character": pl.String, "probability": pl.Float32})),
        "source": pl.String,
    },
    # What the text says that somebody does (A), thinks or feels (I), or is like (DN). `mention` is the
    # start of the mention that it is said of.
    "predicates": SPAN | {"mention": pl.Int32, "component": pl.String},
    # Speech and thought that are not quoted directly, each within one paragraph. `mode` is one of MODES and `form` one
    # of FORMS. `confidence` is the chance that the words are reported at all. `character` follows the mention that
    # begins at `mention`, or else the speaker of the quotation that holds the row. `source` is model, gold or person.
    "reported": SPAN
    | dict.fromkeys(("character", "mode", "form", "source"), pl.String)
    | {"mention": pl.Int32, "confidence": pl.Float32, "character_confidence": pl.Float32},
    # A word that is said of the mention that starts at `mention`, in one of TRAIT_ROLES. `word` is its lemma. A trait
    # that `describes` is what a DN row of `predicates` rests on.
    # A book of format 1 has `unstored_traits` instead, which are worked out when it is opened.
    **dict.fromkeys(("traits", "unstored_traits"), SPAN | {"mention": pl.Int32} | TRAIT | {"describes": pl.Boolean}),
    # Each sentence's `length` in tokens, its evidence for trash, and its evidence for a domestic setting, from its
    # words (`cues`) and from the encoder (`states`). All four add up over a passage: see measures/space/pooling.py.
    "space": SPAN | {"length": pl.Int32} | dict.fromkeys(("trash", "cues", "states"), pl.Float32),
    # Names and nouns of places. `owner` is the start of the mention in "her room", and `resident` that of a mention of
    # somebody who is said to live there. `place` is a full name, or a bare noun: `resolve` makes it "the kitchen" or
    # "Ruth's room", and fills `home_of`.
    "place_mentions": SPAN
    | dict.fromkeys(("alias", "place", "kind", "home_of"), pl.String)
    | {"named": pl.Boolean, "owner": pl.Int32, "resident": pl.Int32},
    # A clause that relates the person of a `mention` to the place of a `place_mention`, each given by its start.
    # `earlier` is for what had happened before. `resolve` fills `character` and `place`.
    "whereabouts": SPAN
    | dict.fromkeys(("mention", "place_mention"), pl.Int32)
    | dict.fromkeys(("character", "place", "relation"), pl.String)
    | {"earlier": pl.Boolean, "confidence": pl.Float32},
    # The `chance` that a mention in the narration puts its person in the scene, or a quotation its addressee.
    "presence": SPAN | {"chance": pl.Float32},
    # The paragraphs that may begin a scene. One does if its `score` is above the persistence that is asked for.
    "scene_cuts": SPAN | {"score": pl.Float32},
    # The scenes at the usual persistence: domestic, other or summary. `place_mention` is the start of a mention of the
    # scene's place, and `named_mention` of a named place that holds it. `resolve` fills `place` and `named_place`.
    "settings": SPAN
    | dict.fromkeys(("setting", "place", "named_place"), pl.String)
    | dict.fromkeys(("place_mention", "named_mention"), pl.Int32),
    # A language model's answers (see core/llm_tables.py): its evidence, and the passages that it was asked to label;
    "llm_spans": SPAN | {"component": pl.String, "person": PERSON},
    "llm_labelled": SPAN | {"component": pl.String},
    # its counts for the chapter with this span; the speaker and addressees (`role`) of the quotation with this span;
    "llm_counts": SPAN | {"task": pl.String, "person": PERSON} | dict.fromkeys(COMPONENTS, pl.Int32),
    "llm_quotations": SPAN | {"role": pl.String, "person": PERSON},
    # and for each task and chapter, the cost and what became of the items of the answers.
    "llm_runs": SPAN
    | {"task": pl.String, "model": pl.String, "seconds": pl.Float64}
    | dict.fromkeys(("requests", "text_tokens", "input_tokens", "output_tokens"), pl.Int64)
    | dict.fromkeys(("kept", "not_in_text", "not_in_cast", "dropped_otherwise"), pl.Int64),
    # The tables below hold people's decisions. Only `resolve` fills them.
    "character_labels": {"character": pl.String, "key": pl.String, "value": pl.String},
    # The rows of `names` that have been taken from their character, other than by a merge.
    "moved_names": SPAN,
    # Evidence of `character` with this span and `component` becomes `relabel`, or goes if that is null.
    # With a null `component`, the row adds evidence.
    "evidence_edits": SPAN | {"character": pl.String, "component": pl.String, "relabel": pl.String},
    # `character` is the `relation` of `other`, or with none is no kin of theirs. The oldest decision comes first.
    "set_relations": dict.fromkeys(("character", "relation", "other"), pl.String),
    # The trait of `character` with this span and `role` is as given here. With a null `word`, there is no such trait.
    "trait_edits": SPAN | {"character": pl.String} | TRAIT,
    # Every place, with any that was added by hand. `home_of` is null unless somebody has set it.
    "places": {"name": pl.String, "kind": pl.String, "named": pl.Boolean, "mentioned": pl.Boolean, "home_of": NAMES},
    # Whether a scene `begins` at the sentence with this `start`.
    "scene_breaks": SPAN | {"begins": pl.Boolean},
    # Corrected scenes. Null leaves the model's answer, and an empty `place` says that there is none.
    "scene_edits": SPAN | {"setting": pl.String, "place": pl.String, "characters": NAMES},
    # Stretches whose scenes have been put in a named place, or with an empty one in none.
    "scene_holders": SPAN | {"named_place": pl.String},
    # `label` is domestic, other or trash.
    "passage_labels": SPAN | {"label": pl.String},
}


def make(table: str, rows: pl.DataFrame | Mapping[str, Any] | Iterable[Mapping[str, Any]] = ()) -> pl.DataFrame:
    """A frame with exactly the table's columns, from a frame, columns or rows. Missing columns are null."""
    schema = SCHEMAS[table]
    if isinstance(rows, Mapping):
        rows = pl.DataFrame(dict(rows), schema={name: schema[name] for name in rows})
    elif not isinstance(rows, pl.DataFrame):
        return pl.DataFrame(list(rows), schema=schema)
    missing = [pl.repeat(None, pl.len()).alias(name) for name in schema if name not in rows.columns]
    return rows.with_columns(missing).select(pl.col(name).cast(kind) for name, kind in schema.items())
