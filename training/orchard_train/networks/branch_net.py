"""The litchi starter: a small encoder-decoder that returns to half resolution, where thin stalks survive."""

from itertools import pairwise

from torch import Tensor, nn

from .blocks import Residual, conv, double

WIDTHS = (16, 32, 64, 96, 96)


class BranchNet(nn.Module):
    def __init__(self, classes: int) -> None:
        super().__init__()
        self.stem = conv(3, WIDTHS[0], stride=2)
        self.down = nn.ModuleList(
            nn.Sequential(conv(fine, coarse, stride=2), Residual(coarse)) for fine, coarse in pairwise(WIDTHS)
        )
        self.up = nn.ModuleList(
            conv(coarse, fine, 1 if coarse == fine else 3) for coarse, fine in pairwise(WIDTHS[::-1])
        )
        self.head = nn.Sequential(conv(WIDTHS[0], WIDTHS[0]), nn.Conv2d(WIDTHS[0], classes, 1))

    def forward(self, images: Tensor) -> Tensor:
        features, skips = self.stem(images), []
        for down in self.down:
            skips.append(features)
            features = down(features)
        for up in self.up:
            features = double(up(features)) + skips.pop()
        return self.head(features)
