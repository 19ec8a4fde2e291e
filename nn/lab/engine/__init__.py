"""Works out the run that a state describes."""
