"""Downloads the test model and writes it to the given path in the format that llama-server reads.

llama.cpp's converter is not in its conda package and needs PyTorch; one architecture needs only its gguf library.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import deserialize

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
NO_MODEL_EXIT_CODE = 3

try:
    folder = [Path(hf_hub_download(MODEL, name)) for name in FILES][0].parent
except Exception as error:
    print(f"{MODEL} could not be downloaded: {error}", file=sys.stderr)
    sys.exit(NO_MODEL_EXIT_CODE)

config = json.loads((folder / "config.json").read_text())
writer = gguf.GGUFWriter(sys.argv[1], "llama")
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_block_count(config["num_hidden_layers"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(config["num_attention_heads"])
writer.add_head_count_kv(config["num_key_value_heads"])
writer.add_rope_freq_base(config["rope_theta"])
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

tokenizer = json.loads((folder / "tokenizer.json").read_text(encoding="utf-8"))
ids = tokenizer["model"]["vocab"]
tokens = sorted(ids, key=ids.get)
special = {token["content"] for token in tokenizer["added_tokens"]}
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre("smollm")
writer.add_token_list(tokens)
writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
head_size = config["hidden_size"] // config["num_attention_heads"]
for name, tensor in deserialize((folder / "model.safetensors").read_bytes()):
    bfloat16 = np.frombuffer(tensor["data"], np.uint8).reshape(*tensor["shape"][:-1], -1)
    weights = gguf.dequantize(bfloat16, gguf.GGMLQuantizationType.BF16)
    if name.endswith(("q_proj.weight", "k_proj.weight")):
        # llama.cpp rotates adjacent pairs, where the published weights pair each half of a head with the other.
        weights = weights.reshape(-1, 2, head_size // 2, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
    kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim == 2 else gguf.GGMLQuantizationType.F32
    writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), gguf.quantize(weights, kind), raw_dtype=kind)

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
