package rules

import (
	"strings"
	"testing"

	"example.com/specvise/spec"
)

func TestLanguage(t *testing.T) {
	for _, c := range []struct {
		name, lines string
		english     bool
	}{
		{"terse tasks", "Create user table\nWrite migration script\nValidate email input\nUpdate error messages\nRemove legacy flag", true},
		{"terse changes", "Cache search results\nFix broken pagination links\nRetry failed uploads\nDocument export command", true},
		{"Spanish tasks", "Crear tabla de usuarios\nEscribir script de carga\nValidar el correo\nActualizar mensajes de error", false},
		{"German tasks", "Tabelle anlegen\nMigration schreiben\nEingabe im Formular testen\nAlte Option entfernen", false},
		{"Indonesian tasks", "Buat tabel pengguna\nTulis script migrasi\nPerbarui pesan error\nHapus data lama", false},
		{"Arabic with English terms", "أضف user table\nاختبر email input\nحدث error messages cache", false},
		{"Japanese tasks", "利用者の表を作る\nAPI の入力を検証する", false},
	} {
		text := strings.Repeat("- [ ] "+strings.ReplaceAll(c.lines, "\n", "\n- [ ] ")+"\n", 10)
		doc, err := spec.Parse("tasks.md", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		read := builtInLexicon().read(&spec.Feature{Docs: []*spec.Document{doc}})
		if got := len(read.notEnglish) == 0; got != c.english {
			t.Errorf("%s: English is %t, want %t", c.name, got, c.english)
		}
	}
}
