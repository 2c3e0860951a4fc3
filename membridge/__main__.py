import sys

from membridge._cli import main

if __name__ == "__main__":
    sys.exit(main())
