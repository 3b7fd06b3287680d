"""Word vectors from pretrained models."""

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors import safe_open
from transformers import AutoModel, AutoTokenizer

ENCODER = "sentence-transformers/all-mpnet-base-v2"
STATIC = "FacebookAI/roberta-base"
BATCH = 128


@torch.inference_mode()
def encoder_vectors(forms: list[str]) -> NDArray[np.float32]:
    """[form, 768]: the mean state of a sentence encoder that is given the word alone."""
    model = AutoModel.from_pretrained(ENCODER).eval()
    pieces = AutoTokenizer.from_pretrained(ENCODER)(forms)["input_ids"]
    lengths = np.array([len(ids) for ids in pieces])
    vectors = np.zeros((len(forms), model.config.hidden_size), np.float32)
    for length in np.unique(lengths):
        rows = np.flatnonzero(lengths == length)
        for batch in np.split(rows, range(BATCH, len(rows), BATCH)):
            vectors[batch] = model(torch.tensor([pieces[row] for row in batch])).last_hidden_state.mean(dim=1).numpy()
    return vectors


def static_vectors(forms: list[str]) -> NDArray[np.float32]:
    """[form, 768]: a language model's input vector for the word, or the mean of those of its pieces."""
    with safe_open(hf_hub_download(STATIC, "model.safetensors"), "np") as weights:
        table = weights.get_tensor("roberta.embeddings.word_embeddings.weight")
    pieces = AutoTokenizer.from_pretrained(STATIC)([f" {form}" for form in forms], add_special_tokens=False)
    return np.stack([table[ids].mean(axis=0) for ids in pieces["input_ids"]])
