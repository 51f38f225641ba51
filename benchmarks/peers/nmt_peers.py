"""Train eole's or Joey NMT's recurrent model on given batches. `nmt_training.py` runs this in the peers' environment.

Each peer is set up for speed: no input feeding, bf16 if we use it, our length-sorted batches, and a bare loop without
the toolkit's data loading or statistics. The last line of output is JSON.
"""

import argparse
import json
import time
from types import SimpleNamespace

import numpy as np
import torch
from torch.nn import functional as F

PAD_ID, START_ID = 0, 1


def build_eole(settings):
    from eole.config.models import RnnModelConfig
    from eole.config.training import TrainingConfig
    from eole.models.model import EncoderDecoderModel

    width = settings["width"]
    config = RnnModelConfig(
        hidden_size=width,
        layers=1,
        input_feed=0,
        share_decoder_embeddings=True,
        embeddings={"word_vec_size": width, "position_encoding_type": None},
        encoder={"encoder_type": "rnn"},
        decoder={"decoder_type": "rnn", "global_attention": "general"},
    )
    training = TrainingConfig(
        dropout=[settings["dropout"]],
        optim="sparseadam" if settings["sparse"] else "adam",
        param_init_method="xavier_uniform",
    )
    vocabularies = {"specials": {"pad_token": PAD_ID}, "src": range(settings["vocab_size"])}
    model = EncoderDecoderModel.build(config, vocabularies | {"tgt": range(settings["target_vocab_size"])}, training)
    model.init_weights(training)
    model.tgt_emb.embeddings.sparse = False  # the output layer shares it
    return model, lambda source, target: model.generator(model(source, target, (source != PAD_ID).sum(1))[0])


def build_joeynmt(settings):
    from joeynmt.model import build_model
    from joeynmt.vocabulary import Vocabulary

    specials = SimpleNamespace(lang_tags=[], sep_token=None, unk_id=0, pad_id=1, bos_id=2, eos_id=3)
    vars(specials).update(unk_token="<unk>", pad_token="<pad>", bos_token="<s>", eos_token="</s>")
    sizes = (settings["vocab_size"], settings["target_vocab_size"])
    side = {
        "type": "recurrent",
        "rnn_type": "lstm",
        "num_layers": 1,
        "hidden_size": settings["width"],
        "embeddings": {"embedding_dim": settings["width"], "dropout": settings["dropout"]},
    }
    decoder = {"attention": "luong", "input_feeding": False, "hidden_dropout": settings["dropout"]}
    # Its encoder works only in both directions. Half the units each way give our width, with a quarter less work.
    encoder = {"bidirectional": True, "hidden_size": settings["width"] // 2}
    config = {"encoder": side | encoder, "decoder": side | decoder, "tied_softmax": True}
    model = build_model(config, *(Vocabulary(list(map(str, range(4, size))), specials) for size in sizes))
    model.src_embed.lut.sparse = settings["sparse"]
    model.src_embed.lut.padding_idx = model.trg_embed.lut.padding_idx = PAD_ID

    def logits(source, target):
        mask = source != PAD_ID
        order = mask.sum(1).argsort(descending=True)  # its encoder packs the batch
        outputs = model._encode_decode(source[order], target[order, :-1], mask[order, None], mask[order].sum(1))[0]
        return outputs[order.argsort()]

    return model, logits


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=("eole", "joeynmt"))
    parser.add_argument("batches")
    parser.add_argument("settings", type=json.loads)
    args = parser.parse_args()
    settings, arrays = args.settings, np.load(args.batches)
    torch.set_num_threads(settings["threads"])
    torch.manual_seed(0)
    device = torch.device(settings["device"])
    model, logits = {"eole": build_eole, "joeynmt": build_joeynmt}[args.peer](settings)
    model.to(device)
    sparse = [module.weight for module in model.modules() if getattr(module, "sparse", False)]
    dense = [parameter for parameter in model.parameters() if all(parameter is not other for other in sparse)]
    optimizers = [torch.optim.Adam(dense, settings["learning_rate"], fused=True)]
    if sparse:
        optimizers.append(torch.optim.SparseAdam(sparse, settings["learning_rate"]))

    def loss(name):
        source, labels = (torch.from_numpy(arrays[f"{name}.{key}"]).to(device) for key in ("input_ids", "labels"))
        with torch.autocast(device.type, torch.bfloat16, enabled=settings["bf16"]):
            scores = logits(source, F.pad(labels.clamp_min(PAD_ID), (1, 0), value=START_ID))
        return F.cross_entropy(scores.flatten(0, 1).float(), labels.flatten())

    clocks = []
    model.train()
    for step in range(settings["steps"]):
        loss(f"train{step}").backward()
        torch.nn.utils.clip_grad_norm_(dense, settings["max_grad_norm"])
        for optimizer in optimizers:
            optimizer.step()
            optimizer.zero_grad()
        if device.type != "cpu":
            torch.accelerator.synchronize()
        clocks.append(time.process_time() if settings["cpu_time"] else time.perf_counter())
    model.eval()
    with torch.no_grad():
        losses = [loss(f"validation{number}").item() for number in range(settings["validation_batches"])]
    print(json.dumps({"clocks": clocks, "loss": float(np.mean(losses))}))


if __name__ == "__main__":
    main()
