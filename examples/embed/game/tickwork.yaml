name: Gunnery
