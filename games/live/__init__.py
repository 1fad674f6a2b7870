"""Live play over Channels.

consumer   one socket: reads frames in order, and answers each
viewer     the sending side of a socket
writer     stores the moves of all this process's sockets, many to a transaction
room       one race in this process: its state, and the frames for those who watch it
hub        the rooms of this process, and the tasks that keep them up to date
relay      news to and from other processes, through the channel layer
"""
