package mlkem

// plans has a parameter set's plan for each operation.
type plans struct{ generate, parse, encapsulate, decapsulate plan }

// A permutation of four lanes takes about a quarter longer than one of a single state.
// So these plans have as few columns as they can, and within those columns as many
// blocks of the long hash. In generate, that hash is of the key being made: each block
// must come after the entries that its bytes depend on. [plan] explains the notation.
var (
	plans512 = plans{
		generate: parsePlan(2,
			"GNnNn..",
			".AaaAaa",
			".AaaAaa",
			".NnNnHh"),
		parse: parsePlan(2,
			"AaaAaa",
			"Aaa...",
			"Aaa...",
			"Hhhhhh"),
		encapsulate: parsePlan(2,
			"GNn",
			".Nn",
			".NN",
			".N."),
		decapsulate: parsePlan(2,
			"GNn.",
			".Nn.",
			".NNN",
			"Hhhh"),
	}
	plans768 = plans{
		generate: parsePlan(3,
			"GNAaaAaaAaa",
			".NAaaAaaAaa",
			".NAaaAaaAaa",
			".NNNHhhhhhh"),
		parse: parsePlan(3,
			"AaaAaaAaa",
			"AaaAaaAaa",
			"AaaAaaAaa",
			"Hhhhhhhhh"),
		encapsulate: parsePlan(3,
			"GNN",
			".NN",
			".NN",
			".N."),
		decapsulate: parsePlan(3,
			"GNNN",
			".NN.",
			".NN.",
			"Hhhh"),
	}
	plans1024 = plans{
		generate: parsePlan(4,
			"GNAaaAaaAaaAaaAaa",
			".NAaaAaaAaaAaaAaa",
			".NAaaAaaAaaAaaAaa",
			".NAaaNNNNHhhhhhhh"),
		parse: parsePlan(4,
			"AaaAaaAaaAaaAaa",
			"AaaAaaAaaAaaAaa",
			"AaaAaaAaaAaaAaa",
			"AaaHhhhhhhhhhhh"),
		encapsulate: parsePlan(4,
			"GNNN",
			".NN.",
			".NN.",
			".NN."),
		decapsulate: parsePlan(4,
			"GNNN",
			".NNN",
			".NNN",
			"Hhhh"),
	}
)
