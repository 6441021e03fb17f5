"""What both phases add to the libraries' trainers: a budget, and checkpoints in the store."""

import logging
import math
import random
import shutil
import tarfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import torch
from safetensors.torch import load_file, save, save_file
from transformers import PrinterCallback, Trainer, TrainerCallback, TrainerControl, TrainerState

from filwordnet.encoder.identity import fastest_float
from filwordnet.encoder.target import device
from filwordnet.finetune.model import trained_weights
from filwordnet.finetune.presets import Phase
from filwordnet.finetune.report import PhaseReport
from filwordnet.finetune.run import Run, work_file
from filwordnet.scratch import scratch_folder
from filwordnet.storage import Store

log = logging.getLogger(__name__)
T = TypeVar("T")
# Not 0, since on a busy machine the first step may be the only one.
_FIRST_RATE = 0.1
_CURVE_POINTS = 20
_CHECKPOINTS = 4
_MOST_SECONDS_UNSAVED = 900
_BATCHES_SORTED_TOGETHER = 16


class PhaseTrainer(Trainer):
    """Saves only the weights that change, which for LaBSE is 10 MB of 1.9 GB."""

    def __init__(self, model: Any, args: Any, *others: Any, **options: Any) -> None:
        # On several GPUs the model would be copied for each batch, without its hooks.
        args._n_gpu = min(args.n_gpu, 1)
        super().__init__(model, args, *others, **options)

    def _save(self, output_dir: str | None = None, state_dict: Any = None) -> None:
        assert output_dir and self.model
        Path(output_dir).mkdir(exist_ok=True)
        save_file(trained_weights(self.model), Path(output_dir, "trained.safetensors"))

    def _load_from_checkpoint(self, resume_from_checkpoint: str, model: Any = None) -> None:
        assert self.model
        weights = load_file(Path(resume_from_checkpoint, "trained.safetensors"))
        self.model.load_state_dict(weights, strict=False)


class Training(TrainerCallback):
    """One phase of a run. Its progress is by steps or by the clock, whichever is further."""

    def __init__(self, store: Store, run: Run, key: str, scratch: Path) -> None:
        self.phase: Phase = getattr(run.preset, key)
        self._store, self._run, self._scratch = store, run, scratch
        self._folder = work_file(run.id, key)
        own = run.settings.finetune
        minutes = own.minutes or (math.inf if own.steps else run.preset.minutes[device()])
        self._most_seconds = 60 * minutes * self.phase.share
        self._most_steps = max(1, round(own.steps * self.phase.share)) if own.steps else math.inf
        self._seconds = self._progress = self._saved_seconds = self._tick = 0.0
        self._name, self._earlier = key, 0.0

    def arguments(self) -> dict[str, Any]:
        return {
            "output_dir": str(self._scratch),
            "num_train_epochs": self.phase.epochs,
            "learning_rate": self.phase.learning_rate,
            "adam_epsilon": self.phase.adam_epsilon,
            "per_device_train_batch_size": self.phase.batch,
            "per_device_eval_batch_size": self.phase.batch,
            "bf16": fastest_float() == "bfloat16",
            "use_cpu": device() == "cpu",
            "dataloader_pin_memory": device() == "cuda",
            "seed": self._run.seed,
            "prediction_loss_only": True,
            "remove_unused_columns": False,
            "logging_strategy": "no",
            "save_strategy": "no",
            "report_to": "none",
            "disable_tqdm": True,
        }

    def batched(self, rows: Sequence[T], length: Callable[[T], int]) -> list[T]:
        """Nearly the same order, but with each batch of like length, so that little is padding."""
        size, arranged = self.phase.batch, list[T]()
        step, chance = size * _BATCHES_SORTED_TOGETHER, random.Random(self._run.seed)
        for start in range(0, len(rows), step):
            near = sorted(rows[start : start + step], key=length)
            batches = [near[first : first + size] for first in range(0, len(near), size)]
            chance.shuffle(batches)
            arranged += [row for batch in sorted(batches, key=len, reverse=True) for row in batch]
        return arranged

    def train(
        self, name: str, trainer: Trainer | None, backbone: torch.nn.Module, rows: dict[str, int]
    ) -> None:
        """Train, or resume, and store the backbone's weights with the phase's report."""
        report = PhaseReport(name=name, rows=rows)
        if trainer:
            self._name = name
            trainer.remove_callback(PrinterCallback)
            trainer.add_callback(self)
            if not self._store.exists(first_losses := f"{self._folder}/before.json"):
                self._store.create_json(first_losses, _held_out_losses(trainer))
            before = self._store.read_json(first_losses)
            checkpoint, report.resumed_at = self._fetch_checkpoint()
            trainer.lr_scheduler = torch.optim.lr_scheduler.LambdaLR(
                trainer.create_optimizer(), lambda _: self._rate()
            )
            trainer.train(checkpoint)
            report.steps, report.seconds = trainer.state.global_step, self._seconds
            history = trainer.state.log_history
            report.curve = [
                (int(point["step"]), point["loss"]) for point in history if "loss" in point
            ]
            after = _held_out_losses(trainer)
            report.held_out = {
                kind: (before[kind], after[kind]) for kind in after if kind in before
            }
        self._store.replace(f"{self._folder}/weights.safetensors", save(trained_weights(backbone)))
        self._store.create_json(f"{self._folder}/report.json", report.model_dump())
        self._drop_checkpoints()
        log.info("%s", report)

    def on_train_begin(self, args: Any, state: TrainerState, control: Any, **others: Any) -> None:
        self._most_steps = min(self._most_steps, state.max_steps)
        self._progress = self._progress_at(state.global_step)
        for group in others["optimizer"].param_groups:
            group["lr"] = self.phase.learning_rate * self._rate()
        self._tick = time.monotonic()

    def on_optimizer_step(self, args: Any, state: TrainerState, control: Any, **_: Any) -> None:
        self._seconds += time.monotonic() - self._tick
        self._tick = time.monotonic()
        self._earlier, self._progress = self._progress, self._progress_at(state.global_step + 1)

    def on_step_end(
        self, args: Any, state: TrainerState, control: TrainerControl, **_: Any
    ) -> None:
        def passes(marks: int) -> bool:
            return int(self._progress * marks) > int(self._earlier * marks)

        # Another step would end past the budget.
        is_last = self._progress * (1 + 1 / state.global_step) > 1 + 1e-9
        is_overdue = self._seconds - self._saved_seconds > _MOST_SECONDS_UNSAVED
        control.should_training_stop |= is_last
        control.should_log = is_last or passes(_CURVE_POINTS)
        control.should_save = not is_last and (passes(_CHECKPOINTS) or is_overdue)

    def on_log(self, args: Any, state: TrainerState, control: Any, **others: Any) -> None:
        if (loss := others["logs"].get("loss")) is not None:
            done = f"{min(self._progress, 1):.0%}"
            log.info("%s: step %d, %s done, loss %.3f", self._name, state.global_step, done, loss)

    def on_save(self, args: Any, state: TrainerState, control: Any, **_: Any) -> None:
        folder = self._scratch / f"checkpoint-{state.global_step}"
        archive = Path(shutil.make_archive(str(self._scratch / "checkpoint"), "tar", folder))
        name = f"{self._folder}/checkpoints/{state.global_step:09}_{self._seconds:.1f}.tar"
        self._store.upload(name, archive)
        self._drop_checkpoints(but=name)
        shutil.rmtree(folder)
        self._saved_seconds = self._seconds

    def _progress_at(self, step: int) -> float:
        return max(step / self._most_steps, self._seconds / self._most_seconds)

    def _rate(self) -> float:
        if self._progress < self.phase.warmup:
            return self._progress / self.phase.warmup or _FIRST_RATE
        return max(0, (1 - self._progress) / (1 - self.phase.warmup))

    def _fetch_checkpoint(self) -> tuple[str | None, int]:
        """The latest one's local folder and step. The clock goes on from where it was."""
        if not (names := self._store.names(f"{self._folder}/checkpoints")):
            return None, 0
        step, seconds = Path(names[-1]).stem.split("_")
        self._seconds = self._saved_seconds = float(seconds)
        folder = self._scratch / "resumed"
        with self._store.open(names[-1]) as file, tarfile.open(fileobj=file) as archive:
            _unpack(archive, folder.resolve())
        log.info("%s: resuming from step %d.", self._name, int(step))
        return str(folder), int(step)

    def _drop_checkpoints(self, but: str = "") -> None:
        for name in set(self._store.names(f"{self._folder}/checkpoints")) - {but}:
            self._store.delete(name)


@contextmanager
def training(store: Store, run: Run, key: str) -> Iterator[Training]:
    with scratch_folder() as folder:
        yield Training(store, run, key, folder)


def _held_out_losses(trainer: Any) -> dict[str, float]:
    """With the same random masks each time."""
    losses = {}
    for kind in trainer.eval_dataset or {}:
        with torch.random.fork_rng():
            torch.manual_seed(0)
            losses[kind] = trainer.evaluate(kind)["eval_loss"]
    return losses


def _unpack(archive: tarfile.TarFile, folder: Path) -> None:
    """Debian 12's Python lacks the filter that makes `extractall` safe."""
    for member in archive:
        path = (folder / member.name).resolve()
        if path.is_relative_to(folder) and (packed := archive.extractfile(member)):
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
