"""Synthesised sounds, as lists of samples."""

import io
import math
import struct
import wave
from collections.abc import Callable, Sequence
from random import Random

RATE = 11025
Samples = list[float]

# The two lowest resonances of a mouth, in hertz.
AH, EH, EE, OH, UH, MM = (750, 1150), (550, 1800), (320, 2200), (480, 850), (620, 1200), (240, 900)


def times(seconds: float) -> list[float]:
    return [index / RATE for index in range(round(seconds * RATE))]


def loud(samples: Samples, peak: float) -> Samples:
    scale = peak / max(abs(sample) for sample in samples)
    return [sample * scale for sample in samples]


def thud(seconds: float, pitch: float, brightness: float) -> Samples:
    """A low knock under a burst of noise."""
    random, noise, samples = Random(pitch), 0.0, []
    for time in times(seconds):
        noise += brightness * (random.uniform(-1, 1) - noise)
        samples.append((noise + 0.4 * math.sin(math.tau * pitch * time)) * math.exp(-6 * time / seconds))
    return samples


def bell(seconds: float, pitch: float, partials: Sequence[float] = (1, 2, 3)) -> Samples:
    return [
        sum(math.sin(math.tau * pitch * ratio * time) / ratio for ratio in partials)
        * min(1, 300 * time) * math.exp(-5 * time / seconds)
        for time in times(seconds)
    ]


def tune(pitches: Sequence[float], beat: float) -> Samples:
    return [sample for pitch in pitches[:-1] for sample in bell(beat, pitch)] + bell(4 * beat, pitches[-1])


def voice(seconds: float, pitches: tuple[float, float], first: tuple[int, int], last: tuple[int, int]) -> Samples:
    """A syllable that glides from one pitch and vowel to another."""
    phase, samples = 0.0, []
    for time in times(seconds):
        part = time / seconds
        pitch, *resonances = (a + (b - a) * part for a, b in zip((pitches[0], *first), (pitches[1], *last)))
        phase += math.tau * pitch / RATE
        sample = sum(
            math.sin(harmonic * phase) / harmonic / (1 + ((harmonic * pitch - resonance) / 110) ** 2)
            for harmonic in range(1, 20) for resonance in resonances
        )
        samples.append(sample * min(1, 12 * part, 4 * (1 - part)))
    return samples


def piece(beat: float, bars: Sequence[tuple[int, Sequence[int | None]]]) -> Samples:
    """A loop of bars, each a bass note and a figure above it, in semitones from A. Notes ring on round the seam."""
    steps = len(bars[0][1])
    samples = [0.0] * round(len(bars) * steps * beat * RATE)

    def pluck(step: int, semitones: int, seconds: float) -> None:
        for index, sample in enumerate(bell(seconds, 220 * 2 ** (semitones / 12)), round(step * beat * RATE)):
            samples[index % len(samples)] += sample

    for bar, (bass, figure) in enumerate(bars):
        pluck(bar * steps, bass - 12, 1.5 * steps * beat)
        for step, note in enumerate(figure, bar * steps):
            if note is not None:
                pluck(step, note, 3 * beat)
    return samples


def water(seconds: float) -> Samples:
    random, low, samples = Random(1), 0.0, []
    for _ in times(seconds):
        noise = random.uniform(-1, 1)
        low += 0.3 * (noise - low)
        samples.append(0.25 * noise + low)
    return samples


def wav(samples: Samples) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setnchannels(1)
        writer.setsampwidth(2)
        writer.setframerate(RATE)
        writer.writeframes(struct.pack(f"<{len(samples)}h", *(round(32767 * sample) for sample in samples)))
    return file.getvalue()


SOUNDS: dict[str, Callable[[], Samples]] = {
    "tiptoe": lambda: loud(thud(0.08, 110, 0.15), 0.12),
    "footfall": lambda: loud(thud(0.12, 130, 0.5), 0.45),
    "boot": lambda: loud(thud(0.14, 75, 0.2), 0.25),
    "crash": lambda: loud(thud(0.09, 190, 0.8) + thud(0.4, 140, 0.6), 0.9),
    "gong": lambda: loud(bell(2, 150, (1, 1.48, 2.09, 2.76, 4.1)), 0.9),
    "alarm": lambda: loud(voice(0.45, (230, 180), EH, EE), 0.9),
    "bark_hum": lambda: loud(voice(0.3, (131, 131), MM, MM) + voice(0.45, (165, 147), MM, MM), 0.3),
    "bark_yawn": lambda: loud(voice(0.9, (190, 95), AH, OH), 0.35),
    "bark_huh": lambda: loud(voice(0.3, (115, 190), UH, UH), 0.6),
    "bark_hello": lambda: loud(voice(0.16, (140, 135), EH, UH) + voice(0.4, (130, 200), OH, OH), 0.6),
    "bark_halt": lambda: loud(voice(0.3, (220, 160), AH, OH), 0.8),
    "bark_oi": lambda: loud(voice(0.35, (190, 240), OH, EE), 0.8),
    "won": lambda: loud(tune((392, 523, 659, 784), 0.15), 0.6),
    "lost": lambda: loud(tune((330, 311, 294, 220), 0.25), 0.6),
    "click": lambda: loud(bell(0.06, 880), 0.25),
    "fountain": lambda: loud(water(1.5), 0.12),
    "music/night": lambda: loud(piece(0.4, [
        (0, (None, 7, 12, 15, None, 14, 12, None)), (-4, (None, 3, 8, 12, None, 10, 8, None)),
        (-7, (None, 5, 8, 12, None, 17, 15, None)), (-5, (None, 7, 11, 14, None, 12, 11, None))]), 0.4),
    "music/chase": lambda: loud(piece(0.14, [
        (0, (0, 12, 0, 12, 3, 15, 2, 14)), (0, (0, 12, 0, 12, 6, 18, 7, 19)),
        (1, (1, 13, 1, 13, 5, 17, 3, 15)), (-1, (-1, 11, 2, 14, 5, 17, 8, 20))]), 0.55),
}
