// Package audio plays a game's sound: effects, music and volume groups, from WAV,
// Ogg Vorbis and MP3 files. It is part of the view, so nothing here is saved or
// changes a hash. It needs neither cgo nor Ebitengine.
//
//   - Load the files and open the device: [Open]. Give the result to the host as
//     its Config.Sound, or call [Mixer.Follow] each frame.
//   - Tie a sound to an event: [On].
//   - Play one now: [Mixer.Play], then [Voice.Set] and [Voice.Stop].
//   - Shape it: [Volume], [Pitch], [Vary], [Pan], [At], [Loop], [In].
//   - Loop and cross-fade music: [Mixer.PlayMusic].
//   - Give the player sliders: [Mixer.SetVolume], [Group].
//   - Check the samples in a test, with no device: [New], [Mixer.Read].
//
// Linux uses PulseAudio or PipeWire, and otherwise ALSA. Two buffers of 43 ms lie between
// the mixer and the speaker, and changes glide over 5 ms. Rates are converted by cubic
// interpolation with no filter, so a very bright sound that is pitched far up will alias.
// Formats are told apart by content, and hidden files are skipped.
package audio
