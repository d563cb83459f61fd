package mlkem

// plans has a parameter set's plan for each operation.
type plans struct{ generate, parse, encapsulate, decapsulate plan }

// Four lanes take about a quarter longer than one, so these plans have few columns,
// and then leave few blocks of the long hash. In generate, that hash is of the key
// being made: each block must come after the entries that its bytes depend on.
var (
	plans512 = plans{
		generate: draw(2,
			"GNnNn..",
			".AaaAaa",
			".AaaAaa",
			".NnNnHh"),
		parse: draw(2,
			"AaaAaa",
			"Aaa...",
			"Aaa...",
			"Hhhhhh"),
		encapsulate: draw(2,
			"GNn",
			".Nn",
			".NN",
			".N."),
		decapsulate: draw(2,
			"GNn.",
			".Nn.",
			".NNN",
			"Hhhh"),
	}
	plans768 = plans{
		generate: draw(3,
			"GNAaaAaaAaa",
			".NAaaAaaAaa",
			".NAaaAaaAaa",
			".NNNHhhhhhh"),
		parse: draw(3,
			"AaaAaaAaa",
			"AaaAaaAaa",
			"AaaAaaAaa",
			"Hhhhhhhhh"),
		encapsulate: draw(3,
			"GNN",
			".NN",
			".NN",
			".N."),
		decapsulate: draw(3,
			"GNNN",
			".NN.",
			".NN.",
			"Hhhh"),
	}
	plans1024 = plans{
		generate: draw(4,
			"GNAaaAaaAaaAaaAaa",
			".NAaaAaaAaaAaaAaa",
			".NAaaAaaAaaAaaAaa",
			".NAaaNNNNHhhhhhhh"),
		parse: draw(4,
			"AaaAaaAaaAaaAaa",
			"AaaAaaAaaAaaAaa",
			"AaaAaaAaaAaaAaa",
			"AaaHhhhhhhhhhhh"),
		encapsulate: draw(4,
			"GNNN",
			".NN.",
			".NN.",
			".NN."),
		decapsulate: draw(4,
			"GNNN",
			".NNN",
			".NNN",
			"Hhhh"),
	}
)
