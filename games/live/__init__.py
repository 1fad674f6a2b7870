"""Live play over Channels. docs/architecture.md follows a move through it.

consumer   one socket: answers its frames in order
inbox      its receiving side, with the rate limit
viewer     its sending side
writer     stores the moves of all this process's sockets, many to a transaction
room       one race in this process: its state, and the frames for those who watch it
hub        this process's rooms and sockets, and the tasks that keep them up to date
relay      news to and from other processes, through the channel layer
"""
