import numpy as np
import pytest
import torch
from filmed import motorcycle

from gtl_core.perception.captions import MOST_WORDS, within_rules, write_caption
from gtl_core.perception.models import Models


@pytest.mark.parametrize(
    "sentence",
    [
        "The camera pans left.",
        "A close-up shows her hands.",
        "It zooms in slowly.",
        "She smiles at the camera!",
        "A low-angle view follows.",
        "The shot then widens.",
    ],
)
def test_sentences_on_the_camera_are_dropped(sentence):
    assert within_rules(f"A woman cooks.\n{sentence}  Steam rises.") == "A woman cooks. Steam rises."


def test_things_in_the_scene_are_not_taken_for_the_camera():
    text = "He tilts the pan. He takes a shot at goal. A tourist holds a camera. She focuses on her book."
    assert within_rules(text) == text


def test_a_long_caption_ends_at_a_sentence():
    assert within_rules("One two three four. " * 80) == ("One two three four. " * 56).strip()
    assert len(within_rules("word " * 400).split()) == MOST_WORDS


def tokenizer(**special):
    import transformers
    from tokenizers import Tokenizer, models, pre_tokenizers

    words = ["unknown", "yes", "Yes", "no", "No", "cat", "dog", *special.values()]
    core = Tokenizer(models.WordLevel({word: number for number, word in enumerate(words)}, "unknown"))
    core.pre_tokenizer = pre_tokenizers.Whitespace()
    return transformers.PreTrainedTokenizerFast(tokenizer_object=core, extra_special_tokens=special)


def template(image):
    return (
        "{% for part in messages[0].content %}{{ part.text if part.type == 'text' else '" + image + "' }}{% endfor %}"
    )


TEXT = {
    "hidden_size": 16,
    "intermediate_size": 16,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "num_key_value_heads": 2,
    "vocab_size": 11,
}
TEXT |= {"bos_token_id": None, "eos_token_id": None}


def internvl(t):
    words = tokenizer(
        start_image_token="<img>", end_image_token="</img>", context_image_token="<IMG_CONTEXT>", video_token="<video>"
    )
    images = t.GotOcr2ImageProcessor(size={"height": 28, "width": 28})
    processor = t.InternVLProcessor(
        images, words, t.InternVLVideoProcessor(), image_seq_length=1, chat_template=template("<IMG_CONTEXT>")
    )
    vision = {
        "hidden_size": 16,
        "intermediate_size": 16,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "image_size": 28,
    }
    config = t.InternVLConfig(
        vision_config=vision, text_config={"model_type": "qwen2", **TEXT}, image_token_id=words.context_image_token_id
    )
    return processor, t.InternVLForConditionalGeneration(config)


def qwen(t):
    words = tokenizer(
        start="<|vision_start|>", end="<|vision_end|>", image_token="<|image_pad|>", video_token="<|video_pad|>"
    )
    chat = template("<|vision_start|><|image_pad|><|vision_end|>")
    processor = t.Qwen2VLProcessor(t.Qwen2VLImageProcessor(), words, t.Qwen2VLVideoProcessor(), chat_template=chat)
    config = t.Qwen2VLConfig(
        text_config=TEXT | {"rope_parameters": {"rope_type": "default", "rope_theta": 1e4, "mrope_section": [2, 1, 1]}},
        vision_config={"depth": 1, "embed_dim": 16, "hidden_size": 16, "num_heads": 2},
        **dict(
            zip(
                ("vision_start_token_id", "vision_end_token_id", "image_token_id", "video_token_id"),
                range(7, 11),
                strict=True,
            )
        ),
    )
    return processor, t.Qwen2VLForConditionalGeneration(config)


@pytest.mark.parametrize("build", [internvl, qwen])
def test_the_real_classes_caption_and_answer(build, tmp_path):
    pytest.importorskip("torchvision")
    torch.manual_seed(0)
    for part in build(pytest.importorskip("transformers")):
        part.save_pretrained(tmp_path)
    model, video = Models({build.__name__: str(tmp_path)})[build.__name__], np.stack([motorcycle()[0]] * 3)
    assert model.family.startswith(build.__name__)
    assert model.agreement(video[:1], "cat") != model.agreement(255 - video[:1], "cat")

    odds = torch.tensor([1, 2, 1, 0.5, 0.5, 9, 1, 1, 1, 1, 1])  # 3 to 1 for yes, and "cat" above all
    model.model.lm_head.register_forward_hook(lambda _, __, logits: odds.log().expand_as(logits))
    assert model.agreement(video[:1], "cat") == pytest.approx(0.75)
    assert write_caption(model, video).split() == ["cat"] * MOST_WORDS
