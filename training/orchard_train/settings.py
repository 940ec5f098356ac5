"""The choices that make one training run. A checkpoint keeps them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    network: str
    classes: list[str]
    steps: int
    batch: int
    side: int  # of the square samples, in pixels
    seed: int = 0
    pretrained: bool = True
    loss: str = "both"  # of segmenters: "cross-entropy", "dice" or "both"
    width: float = 1  # of DeepLab: no layer has more channels than this share of 512
    rate: float | None = None  # the peak learning rate, where it is not the recipe's
    size: int | None = None  # the longer side that whole photos are seen at, where it is not the recipe's

    def __post_init__(self) -> None:
        if self.batch < 2:
            raise ValueError("--batch must be at least 2, for batch normalisation")
        if not 0 < self.width <= 1:
            raise ValueError(f"--width must be above 0 and at most 1, got {self.width}")
        if self.rate is not None and not 0 < self.rate <= 1:
            raise ValueError(f"--rate must be above 0 and at most 1, got {self.rate}")
