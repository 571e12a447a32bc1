"""Pages and routes, which only translate to the functions beside this folder."""
