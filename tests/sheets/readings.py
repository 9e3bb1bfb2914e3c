"""Readings of tables, written out, so that what is done with them does not depend on the reader."""

from inkdigit.grammar.values import decimal_value

WIDTH, HEIGHT = 160, 80


def number(text, left, top, line=0):
    """A trailing ? makes it doubtful."""
    status, text = "unsure" if text.endswith("?") else "ok", text.rstrip("?")
    verdict = {"status": status, "confidence": 0.99 if status == "ok" else 0.5}
    symbols = [
        verdict | {"text": each, "box": [left + 30 * at, top, 28, 40], "alternatives": []}
        for at, each in enumerate(text)
    ]
    value = decimal_value(text) if status == "ok" else None
    box = [left, top, 30 * len(text), 40]
    return verdict | {"text": text, "value": value, "line": line, "box": box, "symbols": symbols}


def reading_of(table=(), lines=()):
    """A table above some lines, from rows of texts. A leading ~ makes words of a text."""
    numbers, words, rows = [], [], []
    for down, texts in enumerate([*table, *lines]):
        rows.append([])
        for across, text in enumerate(texts):
            box = [WIDTH * across, HEIGHT * down, WIDTH, HEIGHT]
            cell = {
                "status": "empty",
                "text": "",
                "value": None,
                "confidence": 1.0,
                "box": box,
                "numbers": [],
            }
            if text.startswith("~"):
                words.append(number(f"{text[1:]}?", box[0] + 20, box[1] + 20, down))
                cell["status"] = "words"
            elif text:
                numbers.append(number(text, box[0] + 20, box[1] + 20, down))
                cell |= {key: numbers[-1][key] for key in ("status", "text", "value", "confidence")}
                cell["numbers"] = [len(numbers) - 1]
            rows[-1].append(cell)
    whole = [0, 0, WIDTH * max(map(len, table), default=0), HEIGHT * len(table)]
    return {
        "status": "unsure"
        if any(each["status"] != "ok" for each in numbers)
        else "ok"
        if numbers
        else "empty",
        "text": " ".join(each["text"] for each in numbers),
        "value": None,
        "confidence": 0.5,
        "numbers": numbers,
        "tables": [{"box": whole, "rows": rows[: len(table)]}] if table else [],
        "words": words,
        "rotation": 0,
    }


MARKS = reading_of(
    [["~1", "~7", "~2"], ["~100", "007", "3.5?"], ["~51", "", "60"]],
    [["12", "~50"]],
)
