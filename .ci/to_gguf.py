"""Downloads a SmolLM2 model and writes it as a GGUF file with 8-bit weights, for the llama.cpp server of the tests.

    python .ci/to_gguf.py MODEL OUTPUT

llama.cpp's own converter needs PyTorch, and its conda package leaves the converter out.
"""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401 (Importing it lets NumPy read bfloat16.)
import numpy as np
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file

FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]


def add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def add_tokenizer(writer: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    # The chat template writes the first token itself.
    writer.add_add_bos_token(False)
    # This adds the merges, the ids of the special tokens and the chat template.
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def interleave(weights: np.ndarray, heads: int) -> np.ndarray:
    """Reorders each head's rows: Transformers rotates row i with row i + half, and llama.cpp rotates neighbours."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def add_weights(writer: gguf.GGUFWriter, config: dict[str, Any], folder: Path) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    quantized = gguf.GGMLQuantizationType.Q8_0
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    for source, stored in sorted(load_file(folder / "model.safetensors").items()):
        name = names[source.removesuffix(".weight")] + ".weight"
        weights = stored.astype(np.float32)
        if name.endswith(".attn_q.weight"):
            weights = interleave(weights, config["num_attention_heads"])
        elif name.endswith(".attn_k.weight"):
            weights = interleave(weights, config["num_key_value_heads"])
        if weights.ndim == 1:
            writer.add_tensor(name, weights)
        else:
            writer.add_tensor(name, gguf.quantize(weights, quantized), raw_dtype=quantized)


def convert(model: str, output: Path) -> None:
    # The file gets its name once it is whole, so that an interrupted run does not pass for an installed model.
    with tempfile.TemporaryDirectory(dir=output.parent) as scratch:
        folder = Path(snapshot_download(model, allow_patterns=FILES, local_dir=scratch))
        config = json.loads((folder / "config.json").read_bytes())
        writer = gguf.GGUFWriter(folder / output.name, "llama")
        writer.add_name(model)
        add_shape(writer, config)
        add_tokenizer(writer, folder)
        add_weights(writer, config, folder)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()
        (folder / output.name).replace(output)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(f"usage: {sys.argv[0]} MODEL OUTPUT")
    convert(sys.argv[1], Path(sys.argv[2]))
