// Package mute silences a line and does not say why.
package mute

var _ = 1 //tickvet:ignore
