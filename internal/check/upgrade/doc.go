// Package upgrade has only tests, behind the build tag releases. They take each
// release from git, and check that a program that follows its manual still works
// after the changelog's upgrade steps.
package upgrade
