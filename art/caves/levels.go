package main

// grotto is the first level: it teaches one thing at a time.
func grotto() *cave {
	c := newCave("grotto", 108, 23, theme{
		deep: rgb(0x0d1018), rock: rgb(0x6a7088), moss: [3]ink{rgb(0xa8e06a), rgb(0x52a850), rgb(0x2a6a48)},
		air: rgb(0x17303e), haze: rgb(0x2f6a70),
	})
	c.hall(2, 22, 11, 19)
	c.mark("entrance", 5, 18)
	c.sign(11, 14, "Hold jump to go higher.")
	c.marks("gem", 9, 17, 11, 15, 13, 17, 17, 18, 18, 18)
	c.slope(22, 25, 9, 19, -1)
	c.hall(25, 32, 8, 16)
	c.sign(24, 12, "Hold fire: the wand aims itself.")
	c.slope(32, 34, 9, 16, 1)
	c.hall(34, 37, 10, 18)
	c.mark("slime", 30, 15)
	c.pit(37, 40, 10, 20)
	c.marks("gem", 37, 15, 38, 14, 39, 15)

	c.hall(40, 54, 3, 18)
	c.plank(42, 46, 15)
	c.plank(47, 51, 12)
	c.plank(42, 46, 9)
	c.plank(48, 54, 7)
	c.marks("gem", 43, 14, 44, 14, 48, 11, 49, 11, 43, 8, 44, 8)
	c.mark("key", 52, 6)
	c.sign(50, 8, "Down drops through planks.")
	c.mark("slime", 50, 17)
	c.flier(44, 6, 7, 4)
	c.hall(54, 58, 15, 18)
	c.door(55, 18)

	c.hall(58, 63, 9, 18)
	c.pit(63, 76, 8, 20)
	c.lift(63, 18, 10, 0)
	c.marks("gem", 67, 15, 69, 14, 71, 15)
	c.flier(73, 11, 0, 4)
	c.hall(76, 84, 9, 18)
	c.hall(84, 88, 3, 18)
	c.marks("slime", 80, 17, 83, 17)
	c.mark("heart", 78, 15)
	c.lift(85, 17.5, 0, -8.5)
	c.hall(88, 92, 3, 9)
	c.slope(92, 95, 3, 9, 1)
	c.hall(95, 105, 4, 12)
	c.marks("gem", 89, 8, 91, 8, 96, 11, 97, 11)
	c.mark("slime", 99, 11)
	c.add(thing{class: "exit", name: "depths", x: 101, y: 9, w: 2, h: 3})
	c.torches(3, 16, 16, 15, 30, 13, 41, 15, 53, 14, 47, 5, 60, 15, 77, 14, 90, 6, 99, 8)
	return c
}

// depths is the second, and ends in the queen's lair.
func depths() *cave {
	c := newCave("depths", 92, 33, theme{
		deep: rgb(0x100b1a), rock: rgb(0x75608e), moss: [3]ink{rgb(0x9af0f0), rgb(0x48a8c8), rgb(0x34589a)},
		air: rgb(0x1e1636), haze: rgb(0x4c2c66),
	})
	c.hall(3, 10, 3, 9)
	c.mark("entrance", 5, 8)
	c.slope(10, 14, 3, 9, 1)
	c.hall(14, 22, 5, 13)
	c.marks("gem", 11, 8, 13, 10, 15, 12)
	c.mark("slime", 19, 12)
	c.pit(22, 29, 4, 15)
	c.plank(24, 27, 12)
	c.hall(29, 31, 4, 12)
	c.pit(31, 38, 4, 15)
	c.plank(33, 36, 11)
	c.marks("gem", 25, 10, 29, 10, 30, 10, 34, 9)
	c.flier(28, 7, 0, 3)
	c.flier(33, 7, 6, 0)

	c.hall(38, 52, 3, 13)
	c.marks("slime", 45, 12, 50, 12)
	c.lift(44, 12.5, 0, -5.5)
	c.plank(47, 52, 7)
	c.plank(39, 43, 7)
	c.marks("gem", 39, 6, 40, 6, 41, 6)
	c.mark("key", 50, 6)
	c.hall(52, 59, 10, 13)
	c.door(53, 13)
	c.marks("heart", 56, 12)
	c.sign(58, 10, "Something flutters below.")

	c.hall(59, 62, 10, 19)
	c.slope(58, 60, 18, 28, 1)
	c.hall(60, 80, 18, 30)
	c.slope(80, 82, 18, 30, -1)
	c.plank(62, 66, 27)
	c.plank(68, 72, 24)
	c.plank(74, 78, 27)
	c.marks("heart", 80, 25, 69, 29)
	c.add(thing{class: "lair", x: 58, y: 18, w: 24, h: 12})
	c.torches(4, 6, 17, 10, 39, 10, 51, 4, 51, 10, 60, 14, 61, 25, 78, 25)
	return c
}
