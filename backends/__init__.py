"""The bundled backends. Each is found through the entry-point group `crossleap.backends`."""
