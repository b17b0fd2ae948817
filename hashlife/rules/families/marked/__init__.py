"""History, Super and Investigator: families that add states to any rule of two, as in LifeHistory."""
