"""Questions across URIEL, WALS and Grambank: which features there are, who has which value, and exports."""
