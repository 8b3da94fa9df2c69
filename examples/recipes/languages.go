package recipes

import (
	"embed"
	"encoding/json"
	"fmt"
)

// Languages are the names of those that the player can choose, for a host.ChoiceItem.
var Languages = []string{"English", "日本語", "العربية"}

//go:embed languages
var languageFiles embed.FS

// Translator returns a host's Translate into Languages[*chosen]. Each file is a JSON
// object from English to its language.
func Translator(chosen *int) (func(text string) string, error) {
	tables := make([]map[string]string, len(Languages))
	for i, name := range []string{"languages/ja.json", "languages/ar.json"} {
		file, err := languageFiles.ReadFile(name)
		if err == nil {
			err = json.Unmarshal(file, &tables[1+i])
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return func(text string) string { return tables[*chosen][text] }, nil
}
