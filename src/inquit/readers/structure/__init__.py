"""From a draft to a document: what is story, and where its chapters begin."""
