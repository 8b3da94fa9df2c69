// Package level is the model of a loaded map, which the public package level
// gives under the same names. It is apart from the readers, so that physics and
// host link none of them. A reader fills a level in through a [Builder].
package level
