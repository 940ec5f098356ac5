import torch
from torch.nn import functional

from orchard_train.dataset import IGNORE
from orchard_train.losses import segmentation_loss


def test_cross_entropy_equals_pytorchs_and_the_terms_add_up():
    torch.manual_seed(0)
    logits, labels = torch.randn(2, 3, 8, 8), torch.randint(3, (2, 8, 8))
    labels[:, :2] = IGNORE
    entropy, dice, both = (
        segmentation_loss(logits, labels, terms) for terms in ("cross-entropy", "dice", "both")
    )
    torch.testing.assert_close(entropy, functional.cross_entropy(logits, labels, ignore_index=IGNORE))
    torch.testing.assert_close(both, entropy + dice)


def test_dice_of_half_a_mask():
    labels, found = torch.tensor([[[1, 1, 0, 0]]]), torch.tensor([[[1, 0, 0, 0]]])
    logits = 50 * functional.one_hot(found, 2).permute(0, 3, 1, 2).float()
    torch.testing.assert_close(segmentation_loss(logits, labels, "dice"), torch.tensor(1 / 3))
