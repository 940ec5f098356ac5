import pytest
import torch
from torch import nn
from torch.nn import functional

from orchard_train.networks.blocks import imagenet_resnet
from orchard_train.networks.deeplab import DeepLab
from orchard_train.networks.drn import Drn
from orchard_train.networks.pspnet import BinMeans
from orchard_train.networks.yolov7 import PAPER, Yolov7
from orchard_train.networks.yolov7_blocks import RepConv


def parameters(network):
    return sum(parameter.numel() for parameter in network.parameters())


def test_sizes_are_the_published_ones():
    with torch.device("meta"):
        assert parameters(Drn(512, pretrained=False)) == 15_880_752
        assert parameters(DeepLab(2, pretrained=False, attention=True)) == pytest.approx(21.3e6, rel=0.01)
        assert parameters(Yolov7(PAPER, 80)) == pytest.approx(37.6e6, rel=0.005)


def test_drn_starts_from_resnet():
    ours, theirs = Drn(512, pretrained=True).layers[0][1].eval(), imagenet_resnet(True).layer1[1].eval()
    features = torch.rand(1, 64, 8, 8, generator=torch.Generator().manual_seed(0))
    torch.testing.assert_close(ours(features), theirs(features), atol=0.01, rtol=0.01)
    assert ours.second[0].weight.flatten(1).norm(dim=1).max() < 1.001


def test_a_narrow_drn_takes_the_leading_channels():
    ours, theirs = Drn(32, pretrained=True).layers[2][0].second, imagenet_resnet(True).layer3[0]
    likeness = functional.cosine_similarity(
        ours[0].weight.flatten(1), theirs.conv2.weight[:32, :32].flatten(1)
    )
    assert likeness.min() > 0.999


@pytest.mark.parametrize("bins", [1, 2, 3, 6])
def test_bin_means_equal_adaptive_pooling(bins):
    features = torch.randn(2, 3, 28, 5, generator=torch.Generator().manual_seed(0))
    torch.testing.assert_close(BinMeans(bins)(features), functional.adaptive_avg_pool2d(features, bins))


def test_reparameterising_keeps_the_output():
    torch.manual_seed(0)
    block, features = RepConv(4, 6, nn.SiLU), torch.randn(8, 4, 9, 9) + 1
    for parameter in block.parameters():
        nn.init.normal_(parameter)
    block(features)
    before = block.eval()(features)
    block.reparameterise()
    assert len(block.branches) == 1
    torch.testing.assert_close(block(features), before, atol=1e-4, rtol=1e-4)
