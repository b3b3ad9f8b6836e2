"""What the pictures of every game share: colours, type, shapes and the language."""
