"""The one kind of case that is generated, checked for its promises and shrunk."""
