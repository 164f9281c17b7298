"""Pages and downloads. They only translate: the modules one level up hold the use cases."""
