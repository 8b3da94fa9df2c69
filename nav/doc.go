// Package nav finds paths on a grid and moves walkers among its walls.
package nav
