package main

import (
	"bytes"
	"context"
	"debug/macho"
	"encoding/binary"
	"fmt"
	"html"
	"strings"
	"unicode"
)

// macOS packs an application for both of Apple's processors.
func (b *builder) macOS(ctx context.Context) (map[string][]byte, error) {
	var programs [][]byte
	var notices []byte
	for _, arch := range []string{"amd64", "arm64"} {
		program, licences, err := b.compile(ctx, "darwin", arch)
		if err != nil {
			return nil, err
		}
		programs, notices = append(programs, program), licences
	}
	program, err := universal(programs)
	if err != nil {
		return nil, err
	}
	icon, err := macIcon(b.icon)
	if err != nil {
		return nil, err
	}
	name := slug(b.title)
	title := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' ' // which XML cannot hold
		}
		return r
	}, b.title)
	contents := appName(title) + ".app/Contents/"
	packed, err := archive{program: contents + "MacOS/" + name, files: map[string][]byte{
		contents + "MacOS/" + name:           program,
		contents + "Info.plist":              fmt.Appendf(nil, plist, html.EscapeString(title), name),
		contents + "Resources/icon.icns":     icon,
		contents + "Resources/" + noticeFile: notices,
	}}.zip()
	return map[string][]byte{name + "-macos.zip": packed}, err
}

// appName returns a title as the name of a folder.
func appName(title string) string {
	name := strings.Join(strings.FieldsFunc(title, func(r rune) bool { return strings.ContainsRune(`/\:*?"<>| `, r) }), " ")
	if name = strings.Trim(name, ". "); name == "" || len(name) > 200 {
		return slug(title)
	}
	return name
}

// universal joins programs for several processors into one file.
func universal(programs [][]byte) ([]byte, error) {
	const alignBits = 14 // the size of a page on arm64
	head := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, macho.MagicFat), uint32(len(programs)))
	var joined []byte
	for _, program := range programs {
		file, err := macho.NewFile(bytes.NewReader(program))
		if err != nil {
			return nil, err
		}
		joined = append(joined, make([]byte, 1<<alignBits-len(joined)%(1<<alignBits))...)
		head, err = binary.Append(head, binary.BigEndian, macho.FatArchHeader{
			Cpu: file.Cpu, SubCpu: file.SubCpu, Offset: uint32(len(joined)), Size: uint32(len(program)), Align: alignBits,
		})
		if err != nil {
			return nil, err
		}
		joined = append(joined, program...)
	}
	copy(joined, head)
	return joined, nil
}

const plist = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
	<key>CFBundleName</key><string>%[1]s</string>
	<key>CFBundleExecutable</key><string>%[2]s</string>
	<key>CFBundleIdentifier</key><string>game.tickwork.%[2]s</string>
	<key>CFBundleIconFile</key><string>icon.icns</string>
	<key>CFBundlePackageType</key><string>APPL</string>
	<key>NSHighResolutionCapable</key><true/>
</dict>
</plist>
`
