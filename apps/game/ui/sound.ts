// Every sound is a few oscillators or a puff of noise.
import type { EventKind } from '../rules/events.js';

/** A pentatonic scale, in semitones. A growing chain climbs it. */
const SCALE = [0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24];
const note = (degree: number): number => 392 * 2 ** (SCALE[degree] / 12);

export class Sound {
  isMuted = false;
  private audio:
    | { context: AudioContext; out: GainNode; noise: AudioBuffer; engine: BiquadFilterNode }
    | undefined;

  /** Browsers start audio only in answer to the player. */
  wake(): void {
    if (this.audio) return void this.audio.context.resume();
    if (typeof AudioContext === 'undefined') return;
    const context = new AudioContext();
    const out = new GainNode(context, { gain: 0 });
    out.connect(new DynamicsCompressorNode(context)).connect(context.destination);
    const noise = context.createBuffer(1, 2 * context.sampleRate, context.sampleRate);
    noise.getChannelData(0).forEach((_, i, samples) => (samples[i] = 2 * Math.random() - 1));
    const engine = new BiquadFilterNode(context, { frequency: 10 });
    const rush = new AudioBufferSourceNode(context, { buffer: noise, loop: true });
    rush
      .connect(engine)
      .connect(new GainNode(context, { gain: 0.25 }))
      .connect(out);
    rush.start();
    this.audio = { context, out, noise, engine };
  }

  /** The engine's rush rises with speed. */
  hum(speed: number, isAudible: boolean): void {
    if (!this.audio) return;
    const { context, out, engine } = this.audio;
    out.gain.setTargetAtTime(isAudible && !this.isMuted ? 0.6 : 0, context.currentTime, 0.03);
    engine.frequency.setTargetAtTime(10 + 7 * speed, context.currentTime, 0.1);
  }

  play(kind: EventKind, chain: number): void {
    if (this.isMuted) return;
    const chime = (degrees: number[], gap: number): void =>
      degrees.forEach((degree, i) =>
        this.tone('triangle', note(degree), note(degree), 0.5, 0.22, i * gap),
      );
    if (kind === 'fire') this.tone('square', 900, 220, 0.09, 0.035);
    else if (kind === 'ping') this.tone('triangle', 1500, 1100, 0.12, 0.08);
    else if (kind === 'through') chime([chain - 1], 0);
    else if (kind === 'thread') chime([chain - 1, chain, chain + 2], 0.06);
    else if (kind === 'repair') chime([3, 5, 7, 8, 10], 0.09);
    else if (kind === 'sector') chime([0, 3, 5], 0.16);
    else if (kind === 'blast') this.boom(2400, 0.3, 0.35);
    else if (kind === 'bump') this.boom(500, 0.25, 0.5);
    else if (kind === 'crash') this.boom(1400, 0.7, 0.8);
    else if (kind === 'over') this.boom(1800, 1.8, 0.9);
  }

  private tone(
    type: OscillatorType,
    from: number,
    to: number,
    seconds: number,
    volume: number,
    delay = 0,
  ): void {
    if (!this.audio) return;
    const start = this.audio.context.currentTime + delay;
    const source = new OscillatorNode(this.audio.context, { type, frequency: from });
    source.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
    this.fadeOut(source, source, start, seconds, volume);
  }

  private boom(brightness: number, seconds: number, volume: number): void {
    if (!this.audio) return;
    const { context, noise } = this.audio;
    const now = context.currentTime;
    const source = new AudioBufferSourceNode(context, { buffer: noise });
    const filter = new BiquadFilterNode(context);
    filter.frequency
      .setValueAtTime(brightness, now)
      .exponentialRampToValueAtTime(80, now + seconds);
    this.fadeOut(source, source.connect(filter), now, seconds, volume);
    this.tone('sine', 140, 35, seconds, volume);
  }

  private fadeOut(
    source: AudioScheduledSourceNode,
    last: AudioNode,
    start: number,
    seconds: number,
    volume: number,
  ): void {
    if (!this.audio) return;
    const envelope = new GainNode(this.audio.context, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(volume, start + 0.005)
      .exponentialRampToValueAtTime(0.001, start + seconds);
    last.connect(envelope).connect(this.audio.out);
    source.start(start);
    source.stop(start + seconds);
  }
}
