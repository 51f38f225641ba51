"""The tables and the figure of Malaviya, Neubig and Littell (2017), regenerated beside the published ones."""
