"""DRN-D-22, the dilated residual network of Yu, Koltun and Funkhouser (2017)."""

from typing import Any

import torch
from torch import Tensor, nn

from .blocks import conv, imagenet_resnet

# Channels, stride and dilation of the four layers of residual blocks.
RESIDUAL_LAYERS = ((64, 2, 1), (128, 2, 1), (256, 1, 2), (512, 1, 4))


class Block(nn.Module):
    def __init__(self, inputs: int, outputs: int, stride: int, dilation: int) -> None:
        super().__init__()
        self.first = conv(inputs, outputs, 3, stride, dilation)
        self.second = conv(outputs, outputs, 3, 1, dilation, nn.Identity)
        self.shortcut = conv(inputs, outputs, 1, act=nn.Identity) if inputs != outputs or stride > 1 else None
        self.stride = stride

    def forward(self, features: Tensor) -> Tensor:
        # Slicing stands in for a stride, with which PyTorch 2.16 crashes on a 1x1 over eight channels.
        shortcut = self.shortcut(features[..., :: self.stride, :: self.stride]) if self.shortcut else features
        return (self.second(self.first(features)) + shortcut).relu()


class Drn(nn.Module):
    """Gives features at stride 4 and at stride 8. No layer has more than `most` channels."""

    def __init__(self, most: int, pretrained: bool) -> None:
        super().__init__()
        first, inputs = min(16, most), min(32, most)
        self.stem = nn.Sequential(conv(3, first, 7), conv(first, first), conv(first, inputs, stride=2))
        self.layers = nn.ModuleList()
        for channels, stride, dilation in RESIDUAL_LAYERS:
            outputs = min(channels, most)
            blocks = Block(inputs, outputs, stride, dilation), Block(outputs, outputs, 1, dilation)
            self.layers.append(nn.Sequential(*blocks))
            inputs = outputs
        self.degrid = nn.Sequential(conv(inputs, inputs, dilation=2), conv(inputs, inputs))
        if pretrained:
            self._transfer(imagenet_resnet(True))

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor]:
        fine = features = self.layers[0](self.stem(images))
        for layer in self.layers[1:]:
            features = layer(features)
        return fine, self.degrid(features)

    def _transfer(self, resnet: Any) -> None:
        """The blocks have ResNet-18's shapes, but for the first. Narrower ones take its leading channels."""
        theirs = [*resnet.layer1, *resnet.layer2, *resnet.layer3, *resnet.layer4]
        ours: list[Any] = [block for layer in self.layers for block in layer.children()]
        for block, source in zip(ours[1:], theirs[1:], strict=True):
            targets = [*block.first[:2], *block.second[:2], *(block.shortcut or [])[:2]]
            sources = [source.conv1, source.bn1, source.conv2, source.bn2, *(source.downsample or [])]
            # A narrow block may have no shortcut to fill.
            for target, layer in zip(targets, sources, strict=False):
                for name, tensor in target.state_dict().items():
                    tensor.copy_(layer.state_dict()[name][tuple(map(slice, tensor.shape))])
            for kernel, norm in zip(targets[::2], targets[1::2], strict=True):
                _shorten(kernel, norm)


@torch.no_grad()
def _shorten(kernel: Any, norm: Any) -> None:
    """Cuts filters to unit length, for the same output. timm's are so long that SGD hardly turns them."""
    lengths = kernel.weight.flatten(1).norm(dim=1).clamp(min=1)
    kernel.weight /= lengths[:, None, None, None]
    norm.running_mean /= lengths
    norm.running_var /= lengths.square()
