import string

import pytest
import torch
from gtl_command import gtl, write_config


def tokenizer_of(pieces):
    """T5's tokenizer, which transformers 4 and 5 build differently."""
    import tokenizers
    import transformers

    vocabulary = [(piece, -1.0) for piece in pieces]
    if int(transformers.__version__.partition(".")[0]) >= 5:
        return transformers.T5Tokenizer(vocab=vocabulary, extra_ids=0)
    unigram = tokenizers.Tokenizer(tokenizers.models.Unigram(vocabulary, unk_id=2))
    unigram.pre_tokenizer = tokenizers.pre_tokenizers.Metaspace()
    unigram.post_processor = tokenizers.processors.TemplateProcessing("$A </s>", special_tokens=[("</s>", 1)])
    return transformers.T5TokenizerFast(tokenizer_object=unigram, extra_ids=0)


@pytest.fixture(scope="session")
def pipeline():
    """diffusers' own VACE pipeline, built small from its own classes."""
    import diffusers
    import transformers

    torch.manual_seed(0)
    pieces = ["<pad>", "</s>", "<unk>", "▁", *string.ascii_letters, ",", "."]
    text = transformers.UMT5Config(vocab_size=len(pieces), d_model=16, d_kv=8, d_ff=32, num_layers=1, num_heads=2)
    vae = diffusers.AutoencoderKLWan(base_dim=4)
    vae.quant_conv.weight.data *= 20  # at its usual scale, a random encoder gives nearly one latent for all pictures
    return diffusers.WanVACEPipeline(
        tokenizer=tokenizer_of(pieces),
        text_encoder=transformers.UMT5EncoderModel(text).eval(),
        vae=vae,
        transformer=diffusers.WanVACETransformer3DModel(
            num_attention_heads=2,
            attention_head_dim=24,
            text_dim=16,
            freq_dim=32,
            ffn_dim=64,
            num_layers=3,
            vace_layers=[0, 2],
        ),
        scheduler=diffusers.UniPCMultistepScheduler(
            prediction_type="flow_prediction", use_flow_sigmas=True, flow_shift=5.0
        ),
    )


@pytest.fixture(scope="session")
def vace_folder(pipeline, tmp_path_factory):
    folder = tmp_path_factory.mktemp("vace")
    pipeline.save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def config(vace_folder, clips, tmp_path_factory):
    """Writes a short run's config into a folder. All such runs share one cache."""
    cache = str(tmp_path_factory.mktemp("cache"))
    return lambda folder, model=vace_folder, clips=clips, **changes: write_config(
        folder, model, clips, **{"cache": cache} | changes
    )


@pytest.fixture(scope="session")
def unbroken(config, tmp_path_factory):
    from training_runs import TWO_STAGES

    folder = tmp_path_factory.mktemp("unbroken")
    assert gtl("train", config(folder, stages=TWO_STAGES)) == 0
    return folder


@pytest.fixture(scope="session")
def two_experts(pipeline, tmp_path_factory):
    """A Wan 2.2 pipeline, and its folder. It changes expert at another noise level than the published ones do."""
    import diffusers

    torch.manual_seed(1)
    second = diffusers.WanVACETransformer3DModel.from_config(pipeline.transformer.config)
    both = diffusers.WanVACEPipeline(**pipeline.components | {"transformer_2": second}, boundary_ratio=0.9)
    folder = tmp_path_factory.mktemp("experts")
    both.save_pretrained(folder)
    return both, folder
