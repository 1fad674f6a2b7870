"""What a worker does with nobody asking: keeping the races' clock, and the features' jobs."""
