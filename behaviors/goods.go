package behaviors

import "github.com/tickwork/tickwork/ecs"

// Goods are amounts by the name of what is counted: Goods{"wood": 30}.
type Goods map[string]int

// Stock is what an entity can spend now. A builder without one can build only
// what is free.
var Stock = ecs.NewComponent[Goods]("tickwork.stock")

// Treasury makes a builder pay from the [Stock] of another entity, such as its
// player's, in place of its own. A refund goes to the one that paid.
var Treasury = ecs.NewComponent[ecs.Entity]("tickwork.treasury")

// payerOf returns the entity whose stock a builder spends.
func payerOf(w *ecs.World, builder ecs.Entity) ecs.Entity {
	if treasury := Treasury.Get(w, builder); treasury != nil {
		return *treasury
	}
	return builder
}

// Covers reports whether g has at least as much of everything as cost.
func (g Goods) Covers(cost Goods) bool {
	for name, amount := range cost {
		if g[name] < amount {
			return false
		}
	}
	return true
}

// Add changes one amount, and makes the map if it is nil.
func (g *Goods) Add(name string, amount int) {
	if *g == nil {
		*g = Goods{}
	}
	(*g)[name] += amount
}

// credit adds goods to e's stock, or takes them with a sign of -1.
func credit(w *ecs.World, e ecs.Entity, goods Goods, sign int) {
	if len(goods) == 0 {
		return
	}
	Stock.Add(w, e, nil)
	if stock := Stock.Get(w, e); stock != nil {
		for name, amount := range goods { //tickvet:ignore each pass adds to the amount of its own name
			stock.Add(name, sign*amount)
		}
	}
}
