package audio

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tickwork/tickwork/audio/internal/decode"
)

// A sound within both limits is decoded once and kept. Any other is streamed.
const (
	maxKeptBytes  = 256 << 10
	maxKeptFrames = 10 * Rate
)

type frame = decode.Frame

// A sound is one of the game's files.
type sound struct {
	files  fs.FS
	path   string
	rate   int
	frames []frame // nil if it is streamed
}

// loadSounds also returns what is wrong with each file that does not decode, which is then silent.
func loadSounds(files fs.FS) (sounds map[string]*sound, damage []error, err error) {
	if files == nil {
		panic("audio: Config.Files is nil; give it an embed.FS or an os.DirFS with the game's sounds")
	}
	sounds = map[string]*sound{}
	err = fs.WalkDir(files, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := file != "." && strings.HasPrefix(entry.Name(), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		extension := path.Ext(file)
		if hidden || entry.IsDir() || !slices.Contains([]string{".wav", ".ogg", ".mp3"}, strings.ToLower(extension)) {
			return nil
		}
		name := strings.TrimSuffix(entry.Name(), extension)
		if other := sounds[name]; other != nil {
			return fmt.Errorf("%s and %s would both be the sound %q; rename one", other.path, file, name)
		}
		sounds[name] = &sound{files: files, path: file}
		if err := sounds[name].load(); err != nil {
			sounds[name].rate, sounds[name].frames, damage = Rate, make([]frame, blockFrames), append(damage, err)
		}
		return nil
	})
	if err == nil && len(damage) > 0 && len(damage) == len(sounds) {
		err = damage[0]
	}
	return sounds, damage, err
}

// load decodes all of a short sound, and the start of a long one to check it.
func (s *sound) load() error {
	in := stream{sound: s}
	defer in.close()
	chunk, err := in.restart()
	if err != nil {
		return err
	}
	s.rate = in.decoder.Rate()
	info, err := in.file.Stat()
	if err != nil || info.Size() > maxKeptBytes {
		return err
	}
	var frames []frame
	for len(chunk) > 0 {
		if len(frames) > maxKeptFrames {
			return nil
		}
		frames = append(frames, chunk...)
		chunk, err = in.next()
	}
	s.frames = slices.Clone(frames) // without the spare room
	return err
}

// A stream is one reading of a sound. It gives a sound that is kept as one chunk.
type stream struct {
	sound   *sound
	file    fs.File
	decoder *decode.Decoder
}

// restart returns the first chunk, which has frames unless there is an error.
func (in *stream) restart() ([]frame, error) {
	if in.sound.frames != nil {
		return in.sound.frames, nil
	}
	in.close()
	file, err := in.sound.files.Open(in.sound.path)
	if err != nil {
		return nil, err
	}
	in.file = file
	in.decoder, err = decode.New(file)
	if err != nil {
		return nil, in.withPath(err)
	}
	chunk, err := in.next()
	if err == nil && len(chunk) == 0 {
		err = in.withPath(errors.New("it holds no sound"))
	}
	return chunk, err
}

// next returns the following chunk, or none at the end.
func (in *stream) next() ([]frame, error) {
	if in.decoder == nil {
		return nil, nil
	}
	chunk, err := in.decoder.Next()
	if err != nil {
		return nil, in.withPath(err)
	}
	return chunk, nil
}

func (in *stream) withPath(err error) error { return fmt.Errorf("%s: %w", in.sound.path, err) }

func (in *stream) close() {
	if in.file != nil {
		_ = in.file.Close() // it was only read
	}
	in.file, in.decoder = nil, nil
}
