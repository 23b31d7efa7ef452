"""One small deck, saved in each way that is read."""

import io
import json

import openpyxl

from bot.decks.model import Deck, Prompt

PROMPTS = ["The café banned ___.", "What woke the lodger?", "First ___, then ___."]
ANSWERS = ["a damp sock", "soup, again", 'saying "oops" twice', "Växjö"]
DECK = Deck(tuple(map(Prompt, PROMPTS, (1, 1, 2))), tuple(ANSWERS))

COLUMNS = """\
The café banned ___.,a damp sock
What woke the lodger?,"soup, again"
"First ___, then ___.","saying ""oops"" twice"
,Växjö
"""
PAIRS = list(zip([*PROMPTS, ""], ANSWERS, strict=True))
KINDS = [*(("black", text) for text in PROMPTS), *(("white", text) for text in ANSWERS)]
BLACK = [{"text": text.replace("___", "_"), "pick": 1} for text in PROMPTS]


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([row] if isinstance(row, str) else row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def joined(delimiter, rows):
    return "\n".join(map(delimiter.join, rows))


TEXTS = {
    "header": "prompt,answer\n" + COLUMNS,
    "no header": COLUMNS,
    "title, no header": "Our deck,\n,\n" + COLUMNS,
    "title, wordy header": "Our deck\nBlack cards (use ___),Put white cards here\n" + COLUMNS,
    "Rackare's colours": "Vita kort;Svarta kort\n" + joined(";", PAIRS),
    "unknown header": "Kolumn1,Kolumn2\n" + COLUMNS,
    "spaced": COLUMNS.replace(".,", "., ")
    .replace("?,", "?, ")
    .replace('",', '", ')
    .replace(",V", ", V"),
    "underlined title": "\n".join(["Our deck", "========", *ANSWERS, "-----", *PROMPTS]),
    "declared delimiter": "sep=;\n" + joined(";", PAIRS),
    "tabs": joined("\t", (pair[::-1] for pair in PAIRS)),
    "unquoted commas": "prompt,answer\n" + joined(",", PAIRS),
    "fenced": f"```csv\nprompt,answer\n{COLUMNS}```\n",
    "a card a row": "color,text,draw,pick\n" + joined(",", ((*row, "0", "1") for row in KINDS)),
    "a card a row, no header": joined(",", KINDS),
    "dashes": "\n".join([*ANSWERS, "-----", *PROMPTS]),
    "mixed": "\n".join([*ANSWERS[:2], *PROMPTS, *ANSWERS[2:]]),
    "headings": "\n".join(["Frågor:", *PROMPTS, "", "Svar:", *ANSWERS]),
    "bullets": "\n".join(f"- {text}" for text in PROMPTS + ANSWERS),
    "shipped": "\n".join(["# ours", "[prompts]", *PROMPTS, "[answers]", *ANSWERS]),
    "compact": json.dumps({"white": ANSWERS, "black": BLACK, "packs": [{"white": [0, 1.0, "2"]}]}),
    "JSON in Rackare's colours": json.dumps({"white": PROMPTS, "black": ANSWERS}),
    "full": json.dumps([{"white": [{"text": text} for text in ANSWERS]}, {"black": BLACK}]),
    "old": json.dumps(
        {"blackCards": PROMPTS, "whiteCards": [f"<i>{text}</i>" for text in ANSWERS]}
    ).replace("\\u00e4", "&auml;"),
    "Many Decks": f"""// ours
        {{calls: [[["The café banned ", {{}}, "."]], [["What woke the lodger?"], [{{}}, "."]],
          [[{{text: "First ", style: "Em"}}, {{transform: "Capitalize"}}, ", then ", {{}}, "."]]],
          responses: {ANSWERS},}}""",
    "Cardcast": json.dumps(
        {
            "calls": [{"text": text.replace("?", "? ___").split("___")} for text in PROMPTS],
            "responses": [{"text": [text]} for text in ANSWERS],
        }
    ),
    "unknown kinds": "Art,Inhalt\n"
    + joined(",", KINDS).replace("black", "Frage").replace("white", "Antwort"),
    "numbers for kinds": json.dumps(
        [{"text": text, "type": int(kind == "white")} for kind, text in KINDS]
    ),
    "unknown keys": json.dumps({"preguntas": PROMPTS, "respuestas": ANSWERS}),
    "numbered": json.dumps(
        {
            "black": {n: [p.text, p.pick] for n, p in enumerate(DECK.prompts)},
            "white": dict(enumerate(ANSWERS)),
        }
    ),
    "YAML": """\
---
License: ours
base:
  Black:
    - >
      The café
      banned ___.
    - text: What woke the lodger?
      pick: 1
    - "First _, then _."
  White: [a damp sock, "soup, again", 'saying "oops" twice', Växjö]
""",
    "flat": json.dumps(
        [{"cardType": "Q" if kind == "black" else "A", "text": text} for kind, text in KINDS]
    ),
}
WORKBOOKS = {
    "two columns": xlsx(Cards=[["Our deck"], [], ["Prompts", "Answers"], *PAIRS]),
    "named sheets": xlsx(Notes=["print on card"], Prompts=PROMPTS, Answers=ANSWERS),
    "nameless sheets": xlsx(Sheet1=ANSWERS, Sheet2=PROMPTS),
    "remarks": xlsx(Frågor=[[PROMPTS[0], "good"], *PROMPTS[1:]], Svar=ANSWERS),
}
