"""Wears down every loop of a noisy ring but the longest, by gradient descent."""

import topoprint as tp
import torch


def loop_lengths(image: torch.Tensor) -> torch.Tensor:
    """The library finds the pixels, and indexing by them lets the gradient through. Longest first."""
    pairs = tp.diagram(image.detach().numpy())
    births, deaths = (image[tuple(indices.T)] for indices in (pairs.birth_indices(1), pairs.death_indices(1)))
    return (deaths - births).sort(descending=True).values


torch.manual_seed(1)
steps = torch.linspace(-1, 1, 32)
image = ((steps[:, None].hypot(steps) - 0.6).abs() + 0.2 * torch.rand(32, 32)).requires_grad_()
optimiser = torch.optim.SGD([image], lr=0.25)
print(f"before: {int((loop_lengths(image) > 0.01).sum())} loops")
for _ in range(100):
    optimiser.zero_grad()
    loop_lengths(image)[1:].square().sum().backward()
    optimiser.step()
print(f"after: {int((loop_lengths(image) > 0.01).sum())} loops")
