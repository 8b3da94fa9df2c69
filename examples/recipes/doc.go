// Package recipes holds the code of docs/recipes.md, one file for each recipe.
// Copy what you need. The tests show how to set each one up, and the program in gallery
// shows those that draw. The tables in languages are model-translated.
package recipes
