package lineup

// Inputs returns the files from which the foreign code comes.
func (l *Lineup) Inputs() (paths []string) {
	for _, library := range l.Libraries {
		paths = append(paths, library.File)
	}
	if l.submissions != nil {
		paths = append(paths, l.submissions.Inputs()...)
	}
	for _, program := range l.Programs {
		paths = append(paths, program.Files()...)
	}
	return paths
}
