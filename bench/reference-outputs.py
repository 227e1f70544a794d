"""Records what PyTorch makes of a few texts, for the tests of the local model runtime.

    pip install torch transformers
    python bench/reference-outputs.py
    npx biome format --write src/models/local/testing
"""

import json
from pathlib import Path

import torch
from transformers import AutoModel, AutoModelForQuestionAnswering, AutoModelForSequenceClassification, AutoTokenizer

FIXTURE = Path(__file__).parent.parent / "src/models/local/testing/reference-outputs.json"
MAX_SPAN_TOKENS = 30

EMBEDDERS = {
    "sentence-transformers/all-MiniLM-L6-v2": [
        "Expense reports are due on the fifth working day of each month.",
        "The payment service failed after a certificate expired 🔥 on Sunday night.",
    ],
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": [
        "Reisekosten werden am Monatsende erstattet.",
        "新员工在第一周领取笔记本电脑。",
    ],
}
RERANKERS = ["cross-encoder/ms-marco-MiniLM-L6-v2", "mixedbread-ai/mxbai-rerank-xsmall-v1"]
READERS = ["deepset/roberta-base-squad2"]

QUESTION = "Who leads the Lisbon office?"
PASSAGES = [
    "The Lisbon office opened in March 2019 and is led by Marta Reis.",
    "Our Lisbon office has forty desks, a roof terrace and a small library.",
    "Backups run every night and are kept for ninety days.",
    # Long enough to reach the relative positions that DeBERTa groups into buckets.
    " ".join(f"Room {number} can be booked for meetings of up to {number + 3} people." for number in range(1, 21))
    + " Since last spring, the head of the Lisbon office has been Tiago Nunes.",
]


def load(name, model_class):
    return AutoTokenizer.from_pretrained(name), model_class.from_pretrained(name).float().eval()


def embeddings(name, texts):
    tokenizer, model = load(name, AutoModel)
    vectors = []
    for text in texts:
        mean = model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0].mean(dim=0)
        vectors.append([round(value, 3) for value in (mean / mean.norm()).tolist()])
    return {"model": name, "texts": texts, "vectors": vectors}


def relevance(name):
    tokenizer, model = load(name, AutoModelForSequenceClassification)
    logits = [model(**tokenizer(QUESTION, passage, return_tensors="pt")).logits.item() for passage in PASSAGES]
    return {"model": name, "logits": [round(logit, 3) for logit in logits]}


def reading(tokenizer, model, passage):
    inputs = tokenizer(QUESTION, passage, return_tensors="pt", return_offsets_mapping=True)
    offsets = inputs.pop("offset_mapping")[0].tolist()
    output = model(**inputs)
    starts, ends = output.start_logits[0].tolist(), output.end_logits[0].tolist()
    tokens = [index for index, part in enumerate(inputs.sequence_ids()) if part == 1]
    score, first, last = max(
        (starts[first] + ends[last], first, last)
        for first in tokens
        for last in tokens
        if 0 <= last - first < MAX_SPAN_TOKENS
    )
    answer = passage[offsets[first][0] : offsets[last][1]]
    return {"noAnswer": round(starts[0] + ends[0], 3), "answer": answer, "score": round(score, 3)}


def readings(name):
    tokenizer, model = load(name, AutoModelForQuestionAnswering)
    return {"model": name, "readings": [reading(tokenizer, model, passage) for passage in PASSAGES]}


with torch.no_grad():
    outputs = {
        "question": QUESTION,
        "passages": PASSAGES,
        "embedders": [embeddings(name, texts) for name, texts in EMBEDDERS.items()],
        "rerankers": [relevance(name) for name in RERANKERS],
        "readers": [readings(name) for name in READERS],
    }
FIXTURE.write_text(json.dumps(outputs, ensure_ascii=False, indent=2) + "\n", encoding="utf-8")
